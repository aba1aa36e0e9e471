import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { afterAll, expect, test } from 'vitest';
import { exportAudit, getCompliance, listTrail } from '../../../../shared/records/api.ts';
import { dateAt } from '../../../../shared/schedules/recurrence.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import { found } from '../../../core/api/route.ts';
import { SYSTEM, writeSite } from '../../../core/log/write-site.ts';
import { sha256Sync } from '../../../platform/secrets.ts';
import { newConfirm, newRound } from '../../../testing/client.ts';
import { testServer } from '../../../testing/server.ts';
import { bufferOf, csvRows, sampleSite } from '../testing/files.ts';
import { hashManifest, type Manifest } from './manifest.ts';
import { verifyFile } from './verify-file.ts';

const server = await testServer();
const { console: api, period } = await sampleSite(server);
const zip = await bufferOf(api.call(exportAudit, { query: period }));
const files = unzipSync(zip);
const LOG = 'log/0000000001.jsonl';
const textOf = (name: string) => strFromU8(found(files[name]));

const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-audit-'));
afterAll(() => rm(folder, { recursive: true }));
async function verify(bytes: Uint8Array) {
  await writeFile(join(folder, 'audit.zip'), bytes);
  return verifyFile(join(folder, 'audit.zip'));
}

async function faultsWith(changes: Record<string, string | undefined>) {
  const changed = { ...files };
  for (const [name, text] of Object.entries(changes)) {
    if (text === undefined) delete changed[name];
    else changed[name] = strToU8(text);
  }
  return (await verify(zipSync(changed, { level: 0 }))).faults;
}

test('the compliance report counts each window once, on screen and in its workbook', async () => {
  const { total, checklists, shortfalls } = await api.call(getCompliance, { query: period });
  expect(total).toMatchObject({
    late: 1,
    incomplete: 1,
    missed: 1,
    skipped: 1,
    done: total.due - 4,
  });
  expect(checklists.map(({ tally }) => tally)).toEqual([total]);
  expect(shortfalls.map(({ result }) => result)).toEqual([
    'late',
    'missed',
    'incomplete',
    'skipped',
  ]);

  const workbook = Buffer.from(found(files['compliance.xlsx']));
  expect((await readSheet(workbook)).at(-1)?.slice(1, 7)).toEqual([
    total.due,
    total.done,
    1,
    1,
    1,
    1,
  ]);
  const windows = (await readSheet(workbook, 'Rounds'))
    .slice(1)
    .map((row) => `${row[0]} ${row[2]}`);
  expect(new Set(windows).size).toBe(total.due + total.pending);
});

test("S10 a download verifies, and ends in the hash of the server's own log", async () => {
  const { manifest, faults } = await verify(zip);
  const [head] = (await api.call(listTrail)).items;
  expect(faults).toEqual([]);
  expect(manifest.through).toEqual({ seq: head?.seq, hash: head?.hash });
  expect(manifest.files.map(({ name }) => name)).toEqual([
    ...['compliance.xlsx', expect.stringMatching(/^log-sheets\/1-.+\.xlsx$/)],
    ...['answers.csv', 'doubts.csv', 'logbook.csv', LOG, 'README.txt'],
  ]);
  expect(csvRows(found(files['doubts.csv'])).map((row) => row.Doubt)).toEqual([
    'Corrected after the round was finished',
    ...['Received late', 'Without PIN', 'Open conflicts'],
  ]);
});

test('S10 a changed, missing or added file is named', async () => {
  const answers = textOf('answers.csv').replace('8.9', '8.4');
  expect(
    await faultsWith({ 'answers.csv': answers, 'doubts.csv': undefined, 'more.txt': '' }),
  ).toEqual([
    ...['answers.csv has been altered.', 'doubts.csv is missing.', 'more.txt has been added.'],
  ]);
  const manifest = textOf('manifest.json').replace(period.from, '2001-01-01');
  expect(await faultsWith({ 'manifest.json': manifest })).toEqual([
    'manifest.json has been altered.',
  ]);
});

test('S10 a changed or missing event is named, though the manifest was made to match', async () => {
  const lines = textOf(LOG).trimEnd().split('\n');
  function withLog(changed: string[]) {
    const text = changed.join('\n');
    const manifest: Manifest = JSON.parse(textOf('manifest.json'));
    found(manifest.files.find(({ name }) => name === LOG)).sha256 = sha256Sync(text);
    const matching = JSON.stringify({ ...manifest, sha256: hashManifest(manifest) });
    return faultsWith({ [LOG]: text, 'manifest.json': matching });
  }
  const index = lines.findIndex((line) => line.includes(':8.9}'));
  expect(await withLog(lines.with(index, found(lines[index]).replace(':8.9}', ':8.4}')))).toEqual([
    `Event ${index + 1} holds a request that has been altered.`,
  ]);
  expect(await withLog(lines.toSpliced(9, 1))).toEqual(['Event 10 is missing.']);
  expect(await withLog(lines.slice(0, -1))).toEqual([`Event ${lines.length} is missing.`]);
});

test('a file that is no audit download is refused with its cause', async () => {
  await expect(verify(zip.subarray(0, -100))).rejects.toThrow('cut short');
  await expect(verify(strToU8('a,b'))).rejects.toThrow('no zip file');
  await expect(verify(found(files['compliance.xlsx']))).rejects.toThrow('no manifest.json');
  await expect(faultsWith({ 'manifest.json': '{}' })).rejects.toThrow('damaged');
  await expect(verifyFile(join(folder, 'absent.zip'))).rejects.toThrow('Cannot read');
});

test("a day's download starts in mid-log, reaches its late work, and doubts haste and a restore", async () => {
  const walkedAtMs = Date.now() - 3 * DAY_MS;
  server.clock.nowMs = walkedAtMs - 2 * DAY_MS;
  const plant = await server.plant();
  const tablet = await plant.enrol();
  const checks = [1, 2, 3, 4, 5].map((n) => ({
    id: randomUUID(),
    kind: 'status' as const,
    label: `Fan ${n}`,
  }));
  const round = newRound(
    await plant.publish({
      title: 'Fans',
      allowBulk: true,
      sections: [{ id: randomUUID(), title: 'Roof', checks }],
    }),
  );
  server.clock.nowMs = undefined;
  const { receipts } = await tablet.sync(
    ...checks.map(({ id }) => ({
      ...newConfirm(plant.a.id, round, id, { value: { status: 'ok' }, bulk: true }),
      createdAtMs: walkedAtMs,
    })),
  );
  await writeSite(server.deps, plant.site.id, SYSTEM, async ({ append }) =>
    append({ type: 'site.restored', data: { backupAtMs: walkedAtMs, loss: null } }),
  );

  const day = dateAt(walkedAtMs, 'UTC').toString();
  const bytes = await bufferOf(plant.console.call(exportAudit, { query: { from: day, to: day } }));
  expect(await verify(bytes)).toMatchObject({
    faults: [],
    manifest: {
      after: { seq: found(receipts[0]).seq - 1 },
      through: { seq: receipts.at(-1)?.seq },
    },
  });
  expect(csvRows(found(unzipSync(bytes)['doubts.csv'])).map((row) => row.Doubt)).toEqual([
    ...['Restored from a backup', 'Very short round', 'Received late', 'Marked in bulk'],
  ]);
});
