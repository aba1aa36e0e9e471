import { randomUUID } from 'node:crypto';
import { sql } from 'drizzle-orm';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { updateOperator } from '../../../shared/operators/api.ts';
import { submitRequests } from '../../../shared/protocol/api.ts';
import {
  exportAnswers,
  exportLogSheet,
  exportRound,
  exportTrail,
  listTrail,
} from '../../../shared/records/api.ts';
import { SAMPLE_PHOTO } from '../../app/sample/photo.ts';
import { found } from '../../core/api/route.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { newConfirm, newRequest, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { storePhoto } from '../photos/photos.ts';
import { bufferOf, csvRows, pdfText } from './testing/files.ts';

const server = await testServer();
const at = (time: string) => (server.clock.nowMs = Date.parse(time));
at('2026-03-01T00:00Z');
const plant = await server.plant('America/New_York');
const { console: api, a, b } = plant;
const tablet = await plant.enrol('Boiler tablet');

const [pressure, remarks] = [randomUUID(), randomUUID()];
const FORMULA = '=HYPERLINK("x"),\n第二行';
const checklist = await plant.publish({
  title: 'Boiler 锅炉房',
  sections: [
    {
      id: randomUUID(),
      title: '@Boiler',
      checks: [
        { id: pressure, kind: 'reading', label: '压力', unit: 'bar', normal: { min: -1, max: 5 } },
        { id: remarks, kind: 'text', label: 'Remarks' },
      ],
    },
  ],
});
const [early, late] = [newRound(checklist), newRound(checklist)];
const now = (request: ReturnType<typeof newRequest>) => ({
  ...request,
  createdAtMs: server.deps.now(),
});

// The evening before the clocks go forward, when it is already the 8th in UTC.
at('2026-03-08T04:30Z');
const brokenPhoto = Uint8Array.from([0xff, 0xd8, 0xff, 1, 2, 3]);
for (const photo of [SAMPLE_PHOTO, brokenPhoto]) {
  await writeSite(server.deps, plant.site.id, SYSTEM, (write) =>
    storePhoto(write, sha256Sync(photo), photo),
  );
}
const photos = [sha256Sync(SAMPLE_PHOTO), sha256Sync(brokenPhoto), '0'.repeat(64)];
const slip = now(newConfirm(a.id, early, pressure, { value: { reading: 65 }, photos }));
await tablet.sync(
  now(newConfirm(a.id, early, remarks, { value: { text: FORMULA } })),
  slip,
  now(
    newRequest(a.id, 'sign', {
      round: early,
      finishes: true,
      signature: 'M10 10L300 150L590 20 L',
    }),
  ),
);
const correction = { value: { reading: 6.5 }, reason: '小数点有误', seen: [slip.requestId] };
await api.call(submitRequests, {
  body: { requests: [now(newConfirm(null, early, pressure, correction))] },
});
at('2026-03-08T12:00Z');
await tablet.sync(
  now(newConfirm(b.id, late, pressure, { value: { reading: -0.5 } })),
  'nonsense \0',
);
const period = { from: '2026-03-07', to: '2026-03-08' };

test("a round's PDF holds its answers, corrections, photos, signature and hash, in Chinese too", async () => {
  const pdf = await bufferOf(
    api.call(exportRound, { params: { roundId: early.id }, query: { lang: 'zh-CN' } }),
  );
  const [last] = (await api.call(listTrail, { query: { subject: early.id } })).items;
  const text = pdfText(pdf);
  for (const words of [
    ...['Boiler 锅炉房', '-1 – 5 bar', '6.5 bar 偏高', '更正原因：小数点有误', '第二行'],
    '已被更正（65 bar）：Operator A (Boiler tablet) · 2026-03-07 23:30:00',
    ...['照片未在此显示', '照片尚未送达', '签名并完成：Operator A', found(last).hash],
  ]) {
    expect(text).toContain(words);
  }
  expect(pdf.includes(Buffer.from(SAMPLE_PHOTO))).toBe(true);
  expect(pdf.includes('/FontFile2')).toBe(true);
});

test('what the font lacks can be read back from a PDF, however much of it there is', async () => {
  const other = await server.plant();
  const id = randomUUID();
  const checks = [{ id, kind: 'text' as const, label: 'س'.repeat(500) }];
  const version = await other.publish({
    title: 'Cafe\u0301',
    sections: [{ id: randomUUID(), title: 'Yard', checks }],
  });
  const round = newRound(version);
  await (await other.enrol()).sync(
    now(newConfirm(other.a.id, round, id, { value: { text: 'Leak 💧' }, note: 'ไฟ ok' })),
  );
  const text = pdfText(
    await bufferOf(other.console.call(exportRound, { params: { roundId: round.id } })),
  );
  for (const words of ['Café', '0633] Leak [U+1F4A7]', '[U+0E44 0E1F] ok', 'Unicode code points']) {
    expect(text).toContain(words);
  }
  expect(text.match(/0633\b/g)?.length).toBeGreaterThanOrEqual(500);
});

test('the log sheet runs either way, with numbers as numbers, site time and no formula', async () => {
  const sheet = (rounds: string) =>
    bufferOf(
      api.call(exportLogSheet, {
        params: { checklistId: checklist.id },
        query: { ...period, rounds },
      }),
    );
  const [first, second] = [new Date('2026-03-07T23:30Z'), new Date('2026-03-08T08:00Z')];
  const toMinute = (rows: unknown[][]) =>
    rows.map((row) =>
      row.map((cell) => (cell instanceof Date ? new Date(Math.round(+cell / 6e4) * 6e4) : cell)),
    );

  const across = await sheet('across');
  expect(toMinute(await readSheet(across)).slice(3, 6)).toEqual([
    ['Section', 'Check', 'Unit', 'Limits', first, second],
    ['@Boiler', '压力', 'bar', '-1 – 5', 6.5, -0.5],
    ['@Boiler', 'Remarks', null, null, FORMULA, null],
  ]);
  expect(strFromU8(found(unzipSync(across)['xl/worksheets/sheet1.xml']))).not.toMatch(/<f[ >]/);
  expect((await readSheet(across, 'Notes'))[1]).toContain('小数点有误');
  expect(toMinute(await readSheet(await sheet('down'))).at(-1)).toEqual([
    second,
    -0.5,
    null,
    'Operator B',
    'Not finished',
    '1',
    'Not signed off',
  ]);
});

test("answers come as CSV for Excel, by the site's days", async () => {
  const all = await bufferOf(api.call(exportAnswers));
  expect([...all.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(csvRows(all)).toMatchObject([
    {
      Section: "'@Boiler",
      Check: '压力',
      Reading: '6.5',
      Abnormal: 'Too high',
      Reason: '小数点有误',
    },
    { Answer: `'${FORMULA}`, Answered: '2026-03-07 23:30:00', 'Hours from UTC': '-5' },
    { Reading: '-0.5', Round: '2026-03-08 08:00:00', 'Hours from UTC': '-4', 'Round id': late.id },
  ]);
  const count = async (query: Record<string, string>) =>
    csvRows(await bufferOf(api.call(exportAnswers, { query }))).length;
  expect(await count({ to: '2026-03-07' })).toBe(2);
  expect(await count({ from: '2026-03-08' })).toBe(1);
  expect(await count({ checklistId: plant.checklist.id })).toBe(0);
});

test('the audit trail is filtered, paged, worded and exported', async () => {
  const search = (query: Record<string, string | number>) => api.call(listTrail, { query });
  expect((await search({ who: 'operator b', kind: 'answers' })).items).toMatchObject([
    {
      who: 'Operator B',
      tablet: 'Boiler tablet',
      subjectName: 'Boiler 锅炉房',
      about: '@Boiler · 压力: -0.5 bar',
    },
  ]);
  expect((await search({ who: '%' })).items).toEqual([]);
  const types = (await search({ from: '2026-03-08', to: '2026-03-08' })).items.map(
    ({ type }) => type,
  );
  expect(types.sort()).toEqual(['notice.raised', 'request.confirm', 'request.rejected']);

  const seqs: number[] = [];
  for (let before: number | null = 1e6; before !== null; ) {
    const page = await search({ before, limit: 4 });
    seqs.push(...page.items.map(({ seq }) => seq));
    before = page.next;
  }
  expect(seqs).toEqual(seqs.map((_, index) => found(seqs[0]) - index));
  expect(seqs.at(-1)).toBe(1);

  const rows = csvRows(
    await bufferOf(api.call(exportTrail, { query: { kind: 'people', lang: 'zh-CN' } })),
  );
  expect(rows).toMatchObject([{ 事件: '添加巡检员', 对象: 'Operator B' }, { 对象: 'Operator A' }]);
});

test('the audit trail says what a change did, and heeds no field that a request does not have', async () => {
  const other = await server.plant();
  const extras = [{ severity: 'constructor' }, { role: { toString: 0 } }, { text: 'Forged' }];
  const { receipts } = await (await other.enrol()).sync(
    ...extras.map((extra) =>
      newConfirm(other.a.id, newRound(other.checklist), other.checkIds[0], {
        value: { status: 'ok' },
        ...extra,
      }),
    ),
  );
  expect(receipts.map(({ outcome }) => outcome)).toEqual(Array(3).fill('accepted'));
  const body = { disabled: true, pin: '4321' };
  await other.console.call(updateOperator, { params: { operatorId: other.b.id }, body });

  const { items } = await other.console.call(listTrail, { query: { limit: 4 } });
  expect(items.map(({ about }) => about)).toEqual([
    'Disabled: no → yes · PIN reset',
    ...Array(3).fill(expect.stringMatching(/: OK$/)),
  ]);
});

test.each([
  [{ from: '2026-02-30', to: '2026-03-01' }, 'from: is not a day'],
  [{ from: '2026-03-02', to: '2026-03-01' }, 'to: is before from'],
  [{ from: '2025-01-01', to: '2026-01-02' }, 'more than 366 days'],
])('the period %o is refused with its cause', async (query, cause) => {
  const params = { checklistId: checklist.id };
  await expect(api.call(exportLogSheet, { params, query })).rejects.toThrow(cause);
});

test('many rounds stream whole with no connection held, and are too many for a log sheet', async () => {
  const big = await server.plant();
  const checks = Array.from({ length: 500 }, (_, n) => ({
    id: randomUUID(),
    kind: 'status' as const,
    label: `Valve ${n}`,
  }));
  const long = await big.publish({
    title: 'Valves',
    sections: [{ id: randomUUID(), title: 'Yard', checks }],
  });
  const ids = checksOf(long).map(({ id }) => id);
  // They share one time, so pages of rounds must part by something else.
  const confirms = ids
    .slice(0, 401)
    .map((id) => now(newConfirm(big.a.id, newRound(long), id, { value: { status: 'ok' } })));
  await (await big.enrol()).sync(...confirms);

  const response = await big.console.call(exportAnswers, {
    headers: { 'accept-encoding': 'gzip' },
  });
  expect(response.headers.get('content-encoding')).toBeNull();
  const reader = found(response.body?.getReader());
  const pieces = [found((await reader.read()).value), found((await reader.read()).value)];
  const busy = sql`select pid from pg_stat_activity where datname = current_database()
    and backend_type = 'client backend' and state <> 'idle' and pid <> pg_backend_pid()`;
  await expect.poll(async () => (await server.deps.db.execute(busy)).length).toBe(0);
  for (let step = await reader.read(); !step.done; step = await reader.read())
    pieces.push(step.value);
  expect(csvRows(Buffer.concat(pieces)).map((row) => row['Check id'])).toEqual(ids.slice(0, 401));

  await expect(
    big.console.call(exportLogSheet, { params: { checklistId: long.id }, query: period }),
  ).rejects.toThrow('401 rounds of 500 checks');
});
