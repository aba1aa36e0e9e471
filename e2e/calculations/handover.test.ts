import { expect, test } from 'vitest';
import { found } from '../../server/core/api/route.ts';
import { wordsIn } from '../../server/core/words.ts';
import { testServer } from '../../server/testing/server.ts';
import { listHandovers } from '../../shared/handover/api.ts';
import { findingLine, findingLineSchema } from '../../shared/handover/finding-line.ts';
import { gatherSheet } from '../../web/tablet/handover/gather.ts';
import { shownSheet } from '../../web/tablet/handover/shown-sheet.ts';
import { boilerHouse } from './boiler.ts';
import { contentOf } from './table.ts';

const server = await testServer();
const english = wordsIn('en');
const CHECKS = [
  'Section|Check|Unit|Min|Critical min',
  ...['pH', 'Level', 'Pressure'].map((label) => `Boiler|${label}|u|10.5|9`),
];

/** The one true fault is the oldest, and two slips have been put right since. */
async function afterTwoSlips() {
  const house = await boilerHouse(server, contentOf(CHECKS));
  await house.ana.type('pH', 8, { decimals: 1 });
  for (const label of ['Level', 'Pressure'])
    for (const reading of [1.1, 11]) await house.ana.type(label, reading);
  return { ...house, sheet: gatherSheet(house.ana.screen(), Date.now()) };
}

const TRUE_FAULT_FIRST = [
  {
    ...{ title: 'pH', critical: true },
    details: { last: { value: { reading: 8 }, decimals: 1, unit: 'u', abnormal: 'low' } },
  },
  { title: 'Level', severity: 'high', corrected: true },
  { title: 'Pressure', severity: 'high', corrected: true },
];

test('a handover keeps which finding is critical and which were corrected', async () => {
  const { ana, plant, sheet } = await afterTwoSlips();
  const body = { note: '', sheet };
  await ana.record({ operatorId: plant.a.id }, [{ kind: 'handover.give', body }]);
  await ana.drain();
  const [stored] = (await plant.console.call(listHandovers)).items;
  expect(stored?.sheet.findings.items).toMatchObject(TRUE_FAULT_FIRST);

  // What was handed over stays as it was.
  await ana.type('pH', 11);
  expect(shownSheet(ana.screen(), english, sheet).findings.items).toMatchObject(TRUE_FAULT_FIRST);
});

test("the relief's tablet fills in a sheet from 0.1.0", async () => {
  const { ana, sheet } = await afterTwoSlips();
  const [real, ...slips] = sheet.findings.items.map(({ id, title, severity }) => ({
    ...{ id, title, severity },
  }));
  const old = { ...sheet, findings: { items: [...slips, found(real)], total: 3 } };
  expect(shownSheet(ana.screen(), english, old).findings.items).toMatchObject(TRUE_FAULT_FIRST);
});

test('a line with no room for details still says that it is critical', async () => {
  const { ana } = await afterTwoSlips();
  const long = '巡'.repeat(200);
  const finding = found(ana.findings().open[0]);
  const line = findingLine({ ...finding, title: long, place: long });
  expect([line.critical, line.details]).toEqual([true, undefined]);
  const { details } = findingLine(finding);
  expect(findingLineSchema.safeParse(line).success).toBe(true);
  expect(findingLineSchema.safeParse({ ...line, details }).success).toBe(false);
});
