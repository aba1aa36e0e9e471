// SHEET=round.csv npx playwright test round-true walks a site's own sheet in place of the short sample.
import { execFileSync } from 'node:child_process';
import type { Locator, Page } from '@playwright/test';
import { readSheet } from 'read-excel-file/node';
import { bufferOf, pdfText } from '../server/features/records/testing/files.ts';
import { createPlant } from '../server/testing/plant.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { getChecklistVersion, listChecklists } from '../shared/checklists/api.ts';
import { type Check, checksOf } from '../shared/checklists/checklist.ts';
import { getPhoto } from '../shared/photos/api.ts';
import { exportLogSheet, exportRound } from '../shared/records/api.ts';
import { getRound } from '../shared/rounds/api.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '../shared/time.ts';
import { DOUBLE_TAP_MS } from '../web/tablet/double-tap.ts';
import { setUpAdmin } from './support/admin.ts';
import { startFaultProxy } from './support/fault-proxy.ts';
import { expect, test } from './support/fixtures.ts';
import { dockOf, finishRound, roundIdOf } from './support/round.ts';
import { longRound } from './support/round-checklists.ts';
import { MAIN, runShiftCheck } from './support/server-process.ts';
import { bannerOf, enrol, startRound, typePin } from './support/tablet.ts';

const SHEET = process.env.SHEET;
const SLOW_MS = 20 * MINUTE_MS;
const LINK = {
  bitsPerSecond: 50_000,
  roundTripMs: 100,
  flicker: { onMs: 3 * SECOND_MS, everyMs: 20 * SECOND_MS, gap: 'blackhole' },
} as const;
const PHOTO_PIXELS = SHEET ? 300 : 40;
/** A tablet knows its offset to within one crossing of the link, and records print whole seconds. */
const LEEWAY_MS = 2 * SECOND_MS;

/** The server's clock is put forward, since a page's fake clock would not reach its service worker. */
const AHEAD = `--import=data:text/javascript,${encodeURIComponent(`const{now}=Date;Date.now=()=>now()+${SLOW_MS}`)}`;
const trueNow = () => Date.now() + SLOW_MS;

interface Tapped {
  shown: string;
  by: string;
  fromMs: number;
  toMs: number;
}

function usualReading({ normal }: Check & { kind: 'reading' }, index: number) {
  const { min, max } = normal ?? {};
  if (min !== undefined && max !== undefined) return (min + max) / 2;
  return min === undefined ? (max ?? 11 + (index % 80)) - 1 : min + 1;
}

/** As a person would: by touch, and only on what is in view. */
async function tap(page: Page, control: Locator) {
  await expect(control).toBeInViewport({ ratio: 0.9 });
  const { x, y, width, height } = await control.boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
}

async function give(page: Page, check: Check, index: number, fails: boolean) {
  const key = (name: string) => dockOf(page).getByRole('button', { name, exact: true });
  if (check.kind === 'reading') {
    const digits = String(usualReading(check, index));
    for (const each of digits) await tap(page, key({ '.': 'Point', '-': 'Minus' }[each] ?? each));
    await tap(page, key('Save'));
    return digits;
  }
  const status = fails ? 'Fail' : 'OK';
  const name = check.kind === 'choice' ? (check.expected[0] ?? check.options[0]) : status;
  await tap(page, key(name));
  return name;
}

async function addEvidence(page: Page, check: Check, note: string) {
  await page.locator(`[data-check="${check.id}"]`).getByRole('button', { name: 'Details' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('input[type=file]').evaluate(async (input: HTMLInputElement, size) => {
    const noise = new ImageData(size, size);
    noise.data.set(noise.data.map(() => Math.random() * 256));
    const canvas = new OffscreenCanvas(size, size);
    canvas.getContext('2d').putImageData(noise, 0, 0);
    const transfer = new DataTransfer();
    transfer.items.add(new File([await canvas.convertToBlob()], 'image.png'));
    input.files = transfer.files;
    input.dispatchEvent(new Event('change', { bubbles: true }));
  }, PHOTO_PIXELS);
  await expect(dialog.locator('img')).toBeVisible();
  await dialog.getByLabel('Note').fill(note);
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(dialog).toBeHidden();
}

test('two operators walk a round on a phone with a slow clock and a flickering link, and every record agrees @long', async ({
  newPage,
}, testInfo) => {
  test.setTimeout(SHEET ? HOUR_MS : 4 * MINUTE_MS);
  const env = { DATABASE_URL: await freshDatabase() };
  const server = await runShiftCheck(['start', '--port', '0'], { ...env, NODE_OPTIONS: AHEAD });
  const proxy = await startFaultProxy(server.url);
  try {
    const admin = await setUpAdmin(server);
    const plant = await createPlant(admin);
    const { a, b, console: api } = plant;
    if (SHEET)
      execFileSync(
        process.execPath,
        [MAIN, 'import', SHEET, '--site', plant.site.id, '--leave-questions'],
        { env },
      );
    else await plant.publish({ title: 'One unit', sections: longRound().sections.slice(0, 1) });
    const { id: checklistId } = (await api.call(listChecklists)).find(
      ({ id }) => id !== plant.checklist.id,
    );
    const checklist = await api.call(getChecklistVersion, { params: { checklistId } });
    const checks = checksOf(checklist);
    const half = Math.floor(checks.length / 2);
    const statuses = checks.filter(({ kind }) => kind === 'status');
    const failing = statuses.filter((_, index) => index % 40 === 1);

    const page = await newPage({
      viewport: { width: 360, height: 640 },
      hasTouch: true,
      isMobile: true,
    });
    await enrol(page, proxy.url, api, 'Phone');
    await typePin(page, a);
    const link = proxy.shape(LINK);
    await startRound(page, checklist.title);

    const tapped: Tapped[] = [];
    for (const [index, check] of checks.entries()) {
      if (index === half) {
        await finishRound(page, 'Sign and hand on');
        await typePin(page, b);
        await addEvidence(page, failing[0], 'Still so at the handover');
      }
      const line = page.locator(`[data-check="${check.id}"]`);
      await expect(line).toHaveAttribute('aria-current', 'true');
      // Long enough that a tap on the same spot is not taken for the glove's second.
      await page.waitForTimeout(DOUBLE_TAP_MS);
      const fromMs = trueNow();
      const shown = await give(page, check, index, failing.includes(check));
      await expect(line.locator('.check-state')).toContainText(/On this tablet|Sending|Confirmed/);
      tapped.push({ shown, by: (index < half ? a : b).name, fromMs, toMs: trueNow() });
      if (failing.indexOf(check) > 0) await addEvidence(page, check, `Fault ${index}`);
    }
    await finishRound(page);
    await page.screenshot({ path: testInfo.outputPath('finished.png') });
    await expect(bannerOf(page)).toContainText('Nothing waiting', { timeout: testInfo.timeout });
    console.log(
      `${checks.length} checks; ${link.carried.up} bytes up in ${link.signalMs} ms of signal`,
    );

    const roundId = roundIdOf(page);
    const record = await api.call(getRound, { params: { roundId } });
    const photos = record.answers.flatMap(({ standing }) => standing.at(-1).photos ?? []);
    expect(photos).toHaveLength(failing.length);
    for (const sha256 of photos) await api.call(getPhoto, { params: { sha256 } });

    /** Each record gives, for each check in order, its value, its author and its time. */
    function expectAsTapped(found: [string, string, number][], stepMs: number) {
      const isTrue = (atMs: number, { fromMs, toMs }: Tapped) =>
        atMs > fromMs - stepMs - LEEWAY_MS && atMs < toMs + LEEWAY_MS;
      expect(
        found.map(([value, by, atMs], index) => [
          value.startsWith(tapped[index]?.shown) ? tapped[index].shown : value,
          by,
          isTrue(atMs, tapped[index]) || new Date(atMs),
        ]),
      ).toEqual(tapped.map(({ shown, by }) => [shown, by, true]));
    }
    const utc = (text: string) => Date.parse(`${text.replace(' at ', ' ')} UTC`);

    await test.step('the console', async () => {
      const desk = await newPage({ viewport: { width: 1366, height: 900 } });
      const [name, value] = admin.headers.cookie.split('=');
      await desk.context().addCookies([{ name, value, url: server.url }]);
      await desk.goto(`${server.url}/console/sites/${plant.site.id}/rounds/${roundId}`);
      await expect(desk.getByText(`${checks.length} of ${checks.length} answered`)).toBeVisible();
      const rows = await desk
        .locator('.round-section tbody tr')
        .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
      const found = rows.map(([, answer, , who]) => {
        const [by, , time] = who.split(' · ');
        return [answer, by, utc(time.replace(/(\d\d:\d\d).*/s, '$1'))];
      });
      expectAsTapped(found, MINUTE_MS);
      expect(rows[checks.indexOf(failing[0])][3]).toMatch(
        /Note by Operator B.*Still so at the handover/s,
      );
      await desk.screenshot({ path: testInfo.outputPath('console.png') });
    });

    await test.step('the PDF', async () => {
      const pdf = await bufferOf(api.call(exportRound, { params: { roundId } }));
      await testInfo.attach('round.pdf', { body: pdf });
      const text = pdfText(pdf);
      const cells = [...text.matchAll(/(?<!: )(Operator [AB]) \(Phone\) (\d{4}-\S+ \S+)/g)];
      const found = cells.map(({ 1: by, 2: time, index }, at) => {
        const before = text.slice(cells[at - 1]?.index, index);
        const { shown } = tapped[at];
        const unit = checks[at].unit ? ` ${checks[at].unit}` : '';
        return [before.endsWith(`${shown}${unit} `) ? shown : before, by, utc(time)];
      });
      expectAsTapped(found, SECOND_MS);
      expect(text).toMatch(/Note by: Operator B .{0,90}Still so at the handover/);
    });

    await test.step('the log sheet', async () => {
      const [from, to] = [-DAY_MS, DAY_MS].map((ms) =>
        new Date(trueNow() + ms).toISOString().slice(0, 10),
      );
      const book = await bufferOf(
        api.call(exportLogSheet, { params: { checklistId }, query: { from, to } }),
      );
      const column = async (sheet: string) =>
        (await readSheet(book, sheet)).slice(4, 4 + checks.length).map((row) => String(row[4]));
      const [values, authors] = [await column('Log sheet'), await column('Who and when')];
      const found = authors.map((cell, index) => [
        values[index],
        cell.split('\n')[0],
        utc(cell.split('\n')[1]),
      ]);
      expectAsTapped(found, SECOND_MS);
    });
  } finally {
    await proxy.close();
    await server.stop();
  }
});
