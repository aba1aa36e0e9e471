import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import {
  type ChecklistContent,
  checklistContentSchema,
  checksOf,
} from '../../checklists/checklist.ts';
import { faultsOf } from '../../checklists/faults.ts';
import { draftOf } from '../testing/drafts.ts';
import { keepIds } from './keep-ids.ts';

const contentOf = (rows: string[]): ChecklistContent =>
  checklistContentSchema.parse(draftOf(['Section|Check|Type|Max', ...rows]));

/** For each new check, the place in the old version of the check whose id it has, or -1. */
function origins(before: string[], after: string[]): number[] {
  const previous = contentOf(before);
  const oldIds = checksOf(previous).map(({ id }) => id);
  return checksOf(keepIds(previous, contentOf(after), randomUUID)).map(({ id }) =>
    oldIds.indexOf(id),
  );
}

test.each([
  ['rows are inserted and moved', ['A|Pump', 'A|Fan'], ['A|Valve', 'A|Fan', 'A|pump'], [-1, 1, 0]],
  ['a label is in two sections that swap', ['A|Leaks', 'B|Leaks'], ['B|Leaks', 'A|Leaks'], [1, 0]],
  [
    'a repeated label is inserted before its twin',
    ['A|Fan 1', 'A|Belt'],
    ['A|Fan 0', 'A|Belt', 'A|Fan 1', 'A|Belt'],
    [-1, -1, 0, 1],
  ],
  [
    'the first of two twins goes',
    ['A|Fan 1', 'A|Belt', 'A|Fan 2', 'A|Belt'],
    ['A|Fan 2', 'A|Belt'],
    [2, 3],
  ],
  ['a limit changes in its column', ['A|Oil|reading|80'], ['A|Oil|reading|90'], [0]],
  ['a limit changes in the label', ['A|Oil (20-30 psi)'], ['A|Oil (20-35 psi)'], [0]],
  [
    'a number changes in a name',
    ['A|Pump 1', 'A|Zones 1-4'],
    ['A|Pump 2', 'A|Zones 5-8'],
    [-1, -1],
  ],
  [
    'neighbours are reworded',
    ['A|Air temp', 'A|Oil lvl', 'A|水温', 'A|Pump 1 gard'],
    ['A|Air temperature', 'A|Oil level OK', 'A|水温度', 'A|Pump 1 guard'],
    [0, 1, 2, 3],
  ],
  [
    'a near name means something else',
    ['A|Inlet temp', 'A|Fan A', 'A|Door locked', 'A|Valve', 'A|进水温度'],
    ['A|Outlet temp', 'A|Fan B', 'A|Door not locked', 'A|Valve 2', 'A|出水温度'],
    [-1, -1, -1, -1, -1],
  ],
  [
    'a near name has other neighbours',
    ['A|Air temp', 'A|Fan'],
    ['A|Fan', 'A|Air temperature'],
    [1, -1],
  ],
  ['a name has two near ones', ['A|Oil temp'], ['A|Oil temp in', 'A|Oil temp out'], [-1, -1]],
  ['the kind changes', ['A|Oil|status'], ['A|Oil|reading'], [-1]],
  [
    'a check moves to another section',
    ['A|Pump', 'A|Fan', 'B|Door'],
    ['A|Pump', 'B|Door', 'B|Fan'],
    [0, 2, 1],
  ],
  [
    'a section is renamed',
    ['A|Leaks', 'A|Pump', 'B|Leaks'],
    ['Z|Leaks', 'Z|Pump', 'B|Leaks'],
    [0, 1, 2],
  ],
  [
    'a common label is added to a new section',
    ['A|Leaks', 'B|Leaks'],
    ['A|Leaks', 'C|Leaks'],
    [0, -1],
  ],
])('when %s', (_name, before, after, expected) => {
  expect(origins(before, after)).toEqual(expected);
});

test('sections keep their ids, and conditions follow the checks they name', () => {
  const [previous, next] = [contentOf(['A|Running', 'B|Load']), contentOf(['A|Running', 'B|Load'])];
  for (const content of [previous, next]) {
    const [running, load] = checksOf(content);
    const appliesWhen = { answer: { checkId: running?.id ?? '', isOneOf: ['ok'] } };
    Object.assign(load ?? {}, { appliesWhen });
    Object.assign(content.sections[1] ?? {}, { appliesWhen });
  }
  expect(keepIds(previous, next, randomUUID)).toEqual(previous);
});

test('an exported id follows a new label, but not a new kind', () => {
  const previous = contentOf(['A|Pump', 'A|Fan']);
  const next = structuredClone(previous);
  Object.assign(checksOf(next)[0] ?? {}, { label: 'Main pump' });
  Object.assign(checksOf(next)[1] ?? {}, { kind: 'text' });
  const ids = checksOf(keepIds(previous, next, () => 'fresh')).map(({ id }) => id);
  expect(ids).toEqual([checksOf(previous)[0]?.id, 'fresh']);
});

describe('an Id that is in two rows', () => {
  const [id, other] = [randomUUID(), randomUUID()];
  const header = 'Section|Check|Type|Id|Only if check|Only if answer';
  const load = `A|Load|text|${other}|${id}|ok`;
  const previous = checklistContentSchema.parse(draftOf([header, `A|Pump|status|${id}`, load]));

  test.each([
    ['above', ['Fan', 'Pump'], [false, true], []],
    ['below', ['Pump', 'Fan'], [true, false], []],
    ['beside a renamed original', ['Fan', 'Motor'], [false, false], ['broken_condition']],
  ])('goes by the name, with the copy %s', (_name, labels, keeps, faults) => {
    const draft = draftOf([header, ...labels.map((label) => `A|${label}|status|${id}`), load]);
    expect(draft.questions.map(({ code, checkIds }) => [code, checkIds])).toEqual(
      checksOf(draft)
        .slice(0, 2)
        .map((check) => ['repeated-id', [check.id]]),
    );
    const next = keepIds(previous, checklistContentSchema.parse(draft), randomUUID);
    expect(checksOf(next).map((check) => check.id === id)).toEqual([...keeps, false]);
    expect(checksOf(next)[2]?.appliesWhen?.answer?.checkId).toBe(id);
    expect(faultsOf(next).map(({ code }) => code)).toEqual(faults);
  });

  test('stays with the section that has the same title', () => {
    const section = (title: string) => [`${title}||section|${id}`, `${title}|Pump|status|${other}`];
    const read = (rows: string[]) => checklistContentSchema.parse(draftOf([header, ...rows]));
    const before = read(section('A'));
    const next = keepIds(before, read([...section('B'), ...section('A')]), randomUUID);
    expect(next.sections[1]).toEqual(before.sections[0]);
    expect(faultsOf(next)).toEqual([]);
  });
});

test('a sheet in one language keeps the translations of the texts that it leaves unchanged', () => {
  const read = (rows: string[]) => checklistContentSchema.parse(draftOf(rows));
  const previous = read([
    'Check|Check (es)|Type|Options|Options (es)|Expected|Instructions|Instructions (es)',
    'Mode|Modo|choice|Auto/Hand|Automático/Manual|Auto|Look|Mire',
  ]);
  const sheet = read([
    'Check|Type|Options|Expected|Instructions',
    'Mode|choice|Off/Hand/Auto|Auto|Listen',
  ]);
  const next = keepIds(previous, sheet, randomUUID);
  expect(next.secondLanguage).toBe('es');
  expect(checksOf(next)).toMatchObject([
    { secondLabel: 'Modo', secondOptions: ['', 'Manual', 'Automático'] },
  ]);
  expect(checksOf(next)[0]?.secondInstructions).toBeUndefined();
  expect(faultsOf(next)).toEqual([]);
});
