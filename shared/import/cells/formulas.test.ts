import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import type { ChecklistContent } from '../../checklists/checklist.ts';
import { faultsOf } from '../../checklists/faults.ts';
import { equationAt, limitsAt, rangeTextAt } from '../../checklists/formulas/text.ts';
import { placesOf } from '../../checklists/places.ts';
import { measureOf } from '../../checklists/value.ts';
import { keepIds } from '../again/keep-ids.ts';
import type { Draft, Settlements, Way } from '../draft/draft.ts';
import { settle, settleAlike, wayKey } from '../draft/settle.ts';
import { readSheets } from '../read-sheets.ts';
import { toSheet } from '../sheet.ts';
import { draftIn, draftOf } from '../testing/drafts.ts';
import { toTable } from '../to-table.ts';

function published(draft: Draft, settlements: Settlements = {}): ChecklistContent {
  const content = settle(draft, settlements).data as ChecklistContent;
  expect(faultsOf(content)).toEqual([]);
  return content;
}

function lines(content: ChecklistContent): string[] {
  return placesOf(content).map((place) => {
    const critical = rangeTextAt(place, measureOf(place.check)?.critical);
    const parts = [
      place.check.label,
      equationAt(place),
      limitsAt(place),
      critical && `! ${critical}`,
    ];
    return parts.filter(Boolean).join(' ');
  });
}

const asked = ({ questions }: Draft): string[] =>
  questions.map(({ source, code, params }) => `${source.row} ${code} ${params.text}`);

const BOILER = [
  'Section|Check|Unit|Min|Max|Critical max|Formula',
  'Boiler|Delta T|K|5|20|30|=[Flow] − [return]',
  'Boiler|Flow|°C||90||-',
  'Boiler|Return|°C|> [Flow] - 25|below [Flow] + 10 °C|[Flow] × 1,5|',
  'Boiler|Share|%||||[Delta T] ÷ [Flow] * 100',
];

test('formulas and relative limits are read as people type them', () => {
  const draft = draftOf(BOILER);
  expect(asked(draft)).toEqual([]);
  expect(lines(published(draft))).toEqual([
    'Delta T = [Flow] - [Return] 5 – 20 ! ≤ 30',
    'Flow ≤ 90',
    'Return > [Flow] - 25, < [Flow] + 10 ! ≤ [Flow] * 1.5',
    'Share = [Delta T] / [Flow] * 100',
  ]);
});

test.each([
  ['below [Supply] + 10', '< [Supply] + 10'],
  ['<= [Supply]', '≤ [Supply]'],
  ['不高于【Supply】+10', '≤ [Supply] + 10'],
  ['at least max([Supply]; 5)', '≥ max([Supply]; 5)'],
  ['≥ 5, < [Supply] + 10', '≥ 5, < [Supply] + 10'],
  ['[Supply] ± 2', '≥ [Supply] - 2, ≤ [Supply] + 2'],
])('%j in a column of limits is %s', (cell, limits) => {
  const draft = draftOf(['Check|Unit|Limits', 'Supply|°C|', `Return|°C|${cell}`]);
  expect(asked(draft)).toEqual([]);
  expect(lines(published(draft))[1]).toBe(`Return ${limits}`);
});

test('a relative limit without brackets is offered, and not guessed', () => {
  const draft = draftOf(['Check|Unit|Limits', 'Supply|°C|', 'Return|°C|below supply + 10']);
  expect(lines(published(draft))[1]).toBe('Return');
  const settled = settleAlike(
    draft.questions,
    'relative-limit',
    draft.questions[0]?.ways[0] as Way,
  );
  expect(lines(published(draft, settled))[1]).toBe('Return < [Supply] + 10');
});

test('a relative limit that names no reading is offered on those in its unit', () => {
  const draft = draftOf(['Check|Unit|Limits', 'In|°C|', 'Flow|L/s|', 'Out|°C|<CWP + 10 deg.']);
  expect(draft.questions[0]?.ways.map(wayKey)).toEqual([
    'as-formula:[In] + 10',
    'own-limits',
    'leave',
  ]);
});

const BARE = ['Check|Unit|Formula', 'Flow|°C', 'Return|°C', 'Make-up (l/s)|L/s', 'Oil temp 2|°C'];

test.each([
  ['Flow - Return', '[Flow] - [Return]'],
  ['=(flow−RETURN) x 4,2', '([Flow] - [Return]) * 4.2'],
  ['max(Flow; Oil temp 2) / 2', 'max([Flow]; [Oil temp 2]) / 2'],
  ['Make-up (l/s) * 60', '[Make-up (l/s)] * 60'],
])('%j needs no brackets', (cell, formula) => {
  const draft = draftOf([...BARE, `Result||${cell}`]);
  expect(asked(draft)).toEqual([]);
  expect(lines(published(draft)).at(-1)).toBe(`Result = ${formula}`);
});

test.each([
  ['Flow - Retrun', 'formula-name Retrun'],
  ['B2-B3', 'formula-unread B2-B3'],
  ['Flow minus Return', 'formula-unread Flow minus Return'],
])('%j is asked about', (cell, question) => {
  expect(asked(draftOf([...BARE, `Result|K|${cell}`]))).toEqual([`6 ${question}`]);
});

test('nor does a relative limit in a column for one side', () => {
  const draft = draftOf(['Check|Unit|Min|Critical max', 'Flow|°C', 'Flue|°C|Flow - 5|flow+150']);
  expect(asked(draft)).toEqual([]);
  expect(lines(published(draft))[1]).toBe('Flue ≥ [Flow] - 5 ! ≤ [Flow] + 150');
});

test('bare names that can be parted in two ways are offered in both', () => {
  const draft = draftOf(['Check|Unit|Formula', 'L1|V', 'L2|V', 'L1-L2|V', 'Half|V|L1-L2 / 2']);
  const texts = draft.questions[0]?.ways.flatMap((way) => ('text' in way ? way.text : []));
  expect(texts).toEqual(['[L1-L2] / 2', '[L1] - [L2] / 2']);
});

test('a formula in doubt is asked about, and its check is typed by hand until then', () => {
  const draft = draftOf([
    'Section|Check|Type|Min|Formula',
    'Pump|Pressure|reading||',
    'Boiler|Flow|reading||',
    'Boiler|A|||[B] + [Flow]',
    'Boiler|B|||[A] * 2',
    'Boiler|C|||[Flow] - [Pressure]',
    'Boiler|D|||[Flow] / (2 - 2)',
    'Boiler|E|||[Flow] -',
    'Boiler|F|calculated||',
    'Boiler|G|||[Flow] * 1,500',
    'Boiler|H||below [Flow]|',
    'Boiler|I|status||[Flow] + 1',
  ]);
  expect(asked(draft)).toEqual([
    '4 formula-loop [B] + [Flow]',
    '5 formula-loop [A] * 2',
    '6 formula-name Pressure',
    '7 formula-zero [Flow] / (2 - 2)',
    '8 formula-unread [Flow] -',
    '9 formula-unread ',
    '10 formula-number 1,500',
    '11 unread-cell below [Flow]',
    '12 unread-cell [Flow] + 1',
  ]);
  expect(lines(published(draft)).join()).toBe('Pressure,Flow,A,B,C,D,E,F,G,H,I');
});

test('an ambiguous name is asked about, and one answer serves every section and a second reading', () => {
  const rows = ['1', '2'].flatMap((n) => [
    `AHU ${n}|Temp|°C|`,
    `AHU ${n}|Temp|°C|`,
    `AHU ${n}|Rise|K|[Temp] - 20`,
  ]);
  const [draft, again] = [0, 1].map(() => draftOf(['Section|Check|Unit|Formula', ...rows])) as [
    Draft,
    Draft,
  ];
  expect(asked(draft)).toEqual(['4 formula-ambiguous Temp']);
  const second = draft.questions[0]?.ways[1] as Way;
  const settled = settleAlike(draft.questions, 'formula-ambiguous', second);
  for (const content of [published(draft, settled), published(again, settled)])
    expect(lines(content).filter((line) => line !== 'Temp')).toEqual(
      Array(2).fill('Rise = [Temp #2] - 20'),
    );
});

test('an export imports back the same, and so does the first file again', () => {
  const rows = [
    ...BOILER.map((row) => row.replaceAll('[Flow]', '[Flow #1]')),
    'Boiler|Flow|°C||||',
    'Boiler|Odd]|K|-[Return]|||-[Flow #2] * 1.125',
    'Boiler|Last|K||||[Odd]]] + 1',
  ];
  const first = draftOf(rows);
  expect(asked(first)).toEqual([]);
  const content = published(first);
  const options = { title: '', newId: randomUUID };
  const exported = draftIn(readSheets([toSheet('', toTable(content))], options));
  expect(asked(exported)).toEqual([]);
  expect(published(exported)).toEqual(content);
  expect(keepIds(content, published(draftOf(rows)), randomUUID)).toEqual(content);
});
