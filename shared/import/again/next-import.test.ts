import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { type Check, type ChecklistContent, checksOf } from '../../checklists/checklist.ts';
import { addCheck } from '../../checklists/edit.ts';
import type { Question } from '../draft/draft.ts';
import { isOpen, settleAlike } from '../draft/settle.ts';
import { toSheet } from '../sheet.ts';
import { imported, readingBy, readingOf, recalled, sheetOf } from '../testing/again.ts';
import { toTable } from '../to-table.ts';
import type { KeptImport } from './kept.ts';
import type { Previous } from './next-import.ts';

const ROWS = [
  'Check|Type|Limits|Options',
  'Drum|reading|min 8 bar',
  'Filter (18psi)|reading',
  'Lamp lit|choice||Yes/No',
  'Panel (PW is tiger42)|status',
  'Gauge|reading',
];

function firstImport(): Required<Previous> {
  const reading = readingOf(ROWS, 'january');
  const { questions } = reading.draft;
  const settlements = {
    ...settleAlike(questions, 'lone-number', { name: 'as-max', normal: {} }),
    ...settleAlike(questions, 'no-expected', { name: 'expect', option: 'Yes' }),
  };
  const { content, kept } = imported({ ...reading, settlements });
  return { content, kept: kept as KeptImport };
}
const first = firstImport();

function next(rows: string[], content = first.content): ChecklistContent {
  const reading = recalled([sheetOf(rows)], first.kept.mapping, 'february');
  return imported(reading, { ...first, content }).content;
}

function edited(changes: Record<string, object | null>, content = first.content): ChecklistContent {
  const sections = content.sections.map((section) => ({
    ...section,
    checks: section.checks
      .filter(({ label }) => changes[label] !== null)
      .map((check) => ({ ...check, ...changes[check.label] }) as Check),
  }));
  return { ...content, sections };
}

const named = (content: ChecklistContent, name: string): Check | undefined =>
  checksOf(content).find(({ label }) => label === name);
const labels = (content: ChecklistContent): string[] => checksOf(content).map(({ label }) => label);
const withAdded = (label: string, content = first.content): ChecklistContent =>
  addCheck(content, named(content, 'Drum')?.id ?? '', { id: randomUUID(), label, kind: 'status' });

test('the same file under another name opens no question and changes nothing', () => {
  const { draft, settlements } = recalled([sheetOf(ROWS)], first.kept.mapping, 'february');
  expect(draft.questions.length).toBeGreaterThan(2);
  expect(Object.keys(settlements)).toEqual(draft.questions.map(({ id }) => id));
  expect(next(ROWS)).toBe(first.content);
});

test('a kept answer holds no password', () => {
  const reading = readingOf(ROWS);
  const keep = { name: 'keep-password', field: 'label', text: '' } as const;
  const settlements = settleAlike(reading.draft.questions, 'password', keep);
  const { content, kept } = imported({ ...reading, settlements });
  expect(labels(content)).toContain('Panel (PW is tiger42)');
  expect(JSON.stringify(kept?.mapping)).not.toContain('tiger42');
  expect(JSON.stringify(first.kept)).not.toContain('tiger42');
});

test('what was done in the editor stays while the sheet is the same', () => {
  const content = withAdded(
    'Siren',
    edited({
      Drum: { label: 'Drum', kind: 'text', normal: undefined },
      Gauge: { label: 'Oil gauge', normal: { max: 4 } },
      'Lamp lit': null,
    }),
  );
  expect(next(ROWS, content)).toBe(content);
});

test('only what the sheet has changed is applied, and it wins where both have', () => {
  const drum = { normal: { min: 7, max: 12 }, instructions: 'Tap it first' };
  const content = withAdded('Siren', edited({ Drum: drum, Gauge: { normal: { max: 4 } } }));
  const rows = ROWS.with(1, 'Drum|reading|min 9 bar')
    .toSpliced(2, 1)
    .toSpliced(3, 0, 'Belt|status');
  const after = next(rows, content);
  expect(labels(after)).toEqual(['Drum', 'Siren', 'Lamp lit', 'Belt', 'Panel (PW is •)', 'Gauge']);
  expect(named(after, 'Drum')).toEqual({ ...named(content, 'Drum'), normal: { min: 9, max: 12 } });
  expect(named(after, 'Gauge')).toEqual(named(content, 'Gauge'));
});

test("the editor's limits go when the sheet gives another unit", () => {
  const content = edited({ Drum: { critical: { min: 5 } } });
  const drum = named(next(ROWS.with(1, 'Drum|reading|min 800 kPa'), content), 'Drum');
  expect(drum).toMatchObject({ unit: 'kPa', normal: { min: 800 }, critical: undefined });
});

test('a check that was added in both places is one check, and the sheet can reorder', () => {
  const content = withAdded('Siren');
  const after = next([...ROWS.toSpliced(1, 1), 'Siren|status', ROWS[1] ?? ''], content);
  expect(labels(after).slice(-2)).toEqual(['Siren', 'Drum']);
  expect(checksOf(after).filter(({ label }) => label === 'Siren')).toEqual([
    named(content, 'Siren'),
  ]);
});

test('an expected answer stays when its question opens again because it has gained a twin', () => {
  const lamps = checksOf(next([...ROWS, 'Lamp lit|choice||Yes/No'])).filter(
    ({ kind }) => kind === 'choice',
  );
  expect(lamps).toMatchObject([{ expected: ['Yes'] }, { expected: [] }]);
});

test('an answer is not dropped by a reading that has none, but by leaving its question', () => {
  const reading = readingOf(ROWS);
  expect(imported(reading, first).content).toBe(first.content);
  const settlements = settleAlike(reading.draft.questions, 'no-expected', { name: 'leave' });
  const { content } = imported({ ...reading, settlements }, first);
  expect(named(content, 'Lamp lit')).toMatchObject({ expected: [] });
});

test('an open question keeps the old value, says so, and stays open until it is answered', () => {
  const sheets = [
    sheetOf(ROWS.with(2, 'Filter (20psi)|reading').with(3, 'Lamp is lit|choice||Yes/No')),
  ];
  const second = imported(recalled(sheets, first.kept.mapping), first);
  expect(second.held).toMatchObject([
    {
      id: named(first.content, 'Filter (18psi)')?.id,
      label: 'Filter (20psi)',
      normal: { max: 18 },
    },
    { id: named(first.content, 'Lamp lit')?.id, label: 'Lamp is lit', expected: ['Yes'] },
  ]);
  const reading = recalled(sheets, (second.kept as KeptImport).mapping);
  expect(imported(reading, second)).toMatchObject({ content: second.content, held: [{}, {}] });

  const left = settleAlike(reading.draft.questions, 'lone-number', { name: 'leave' });
  const third = imported({ ...reading, settlements: left }, second);
  expect(named(third.content, 'Filter (20psi)')).toMatchObject({ normal: undefined });
  expect(third.held).toMatchObject([{ label: 'Lamp is lit' }]);
});

test.each([
  ['a number with two readings', 'TDS|ppm|max 3500', 'TDS|ppm|max 3,000', { max: 3500 }],
  ['an unknown word', 'Flue||max 220', 'Flue||maks. 180', { max: 220 }],
])('%s does not remove a limit', (_name, was, now, normal) => {
  const before = imported(readingOf(['Check|Unit|Limits', was]));
  const { content, held } = imported(readingOf(['Check|Unit|Limits', now]), before);
  expect(checksOf(content)).toMatchObject([{ id: checksOf(before.content)[0]?.id, normal }]);
  expect(held).toEqual(checksOf(content));
});

test('a reworded row keeps its id and its edits, and a removed one is said to take them along', () => {
  const content = edited({ Drum: { critical: { min: 5 }, instructions: 'Tap it' } });
  const after = next(ROWS.with(1, 'Steam drum|reading|min 8 bar'), content);
  expect(named(after, 'Steam drum')).toEqual({ ...named(content, 'Drum'), label: 'Steam drum' });
  const without = readingOf(ROWS.filter((row) => !/Drum|Lamp|Gauge/.test(row)));
  expect(imported(without, { ...first, content }).lost).toMatchObject([
    { label: 'Drum' },
    { label: 'Lamp lit' },
  ]);
});

test('with nothing kept, as after 0.1.0, what the sheet leaves open stays', () => {
  const content = edited({ Gauge: { normal: { max: 4 } } });
  expect(imported(readingOf(ROWS, 'january'), { content }).content).toBe(content);
  const changed = imported(readingOf(ROWS.with(5, 'Gauge|reading|1-3'), 'january'), { content });
  expect(named(changed.content, 'Gauge')).toMatchObject({ normal: { min: 1, max: 3 } });
  expect(named(changed.content, 'Lamp lit')).toMatchObject({ expected: ['Yes'] });
});

test("an edited export can clear a value, and leaves the site's own mapping alone", () => {
  const table = toTable(edited({ Drum: { normal: undefined } }));
  const { content, kept } = imported(readingBy([toSheet('', table)]), first);
  expect(JSON.stringify(named(content, 'Drum'))).not.toContain('normal');
  expect(kept).toBeUndefined();
});

test('schedules and machines go again only once the sheet changes them', () => {
  const rows = [
    'Equipment code|Equipment type|Check|Schedule',
    'P-1|Pump|Noise|weekly',
    'P-2|Pump|Noise|weekly',
  ];
  const before = imported(readingOf(rows));
  expect(before).toMatchObject({ schedules: [{ repeats: 'weekly' }], equipment: [{}, {}] });
  expect(imported(readingOf(rows), before)).toMatchObject({
    schedules: undefined,
    equipment: undefined,
  });
  expect(imported(readingOf(rows.with(2, 'P-2|Fan|Noise|weekly')), before).equipment).toMatchObject(
    [{ code: 'P-2', type: 'Fan' }],
  );
});

test('a question that was settled part by part keeps each answer, and is open for a new part', () => {
  const rowsOf = (...names: string[]) => [
    'Section|Check|Options',
    ...names.map((name) => `${name}|Running|Yes/No`),
  ];
  const reading = readingOf(rowsOf('Duty', 'Standby'));
  const [{ id, parts = [] }] = reading.draft.questions as [Question];
  const ways = Object.fromEntries(
    parts.map((part, at) => [part.id, { name: 'expect', option: at ? 'No' : 'Yes' } as const]),
  );
  const before = imported({ ...reading, settlements: { [id]: { name: 'own-each', ways } } });
  const later = recalled(
    [sheetOf(rowsOf('Standby', 'Spare', 'Duty'))],
    (before.kept as KeptImport).mapping,
  );
  expect(isOpen(later.draft.questions[0] as Question, later.settlements)).toBe(true);
  expect(checksOf(imported(later).content)).toMatchObject(
    [['No'], [], ['Yes']].map((expected) => ({ expected })),
  );
});
