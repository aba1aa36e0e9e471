import { expect, test } from 'vitest';
import { type ChecklistContent, checksOf } from '../../../../shared/checklists/checklist.ts';
import { changeChecks } from '../../../../shared/checklists/edit.ts';
import { faultsOf } from '../../../../shared/checklists/faults.ts';
import { limitsOf } from '../../../../shared/checklists/value-text.ts';
import type { Mend } from './mend.ts';
import {
  copyOf,
  type KeptMend,
  mendedContent,
  quietChecksIn,
  type Row,
  rowsOf,
  takersOf,
  withMend,
} from './rows.ts';

/** Readings as "label/unit", with new ids each time, as from a sheet. */
function read(sections: Record<string, string[]>): ChecklistContent {
  return {
    title: 'Round',
    sections: Object.entries(sections).map(([title, names]) => ({
      id: crypto.randomUUID(),
      title,
      checks: names.map((name) => {
        const [label = '', unit] = name.split('/');
        return { id: crypto.randomUUID(), kind: 'reading', label, unit };
      }),
    })),
  };
}

const rowsIn = (content: ChecklistContent, mends: KeptMend[] = []) =>
  rowsOf(quietChecksIn(content), mends);
const enter = (content: ChecklistContent, at: number, mend: Mend, mends: KeptMend[] = []) =>
  withMend(mends, rowsIn(content, mends).slice(at, at + 1), mend);
const limitsIn = (content: ChecklistContent, mends: KeptMend[]) =>
  checksOf(mendedContent(content, rowsIn(content, mends))).map(limitsOf);

const SHEET = { North: ['Flow', 'Level', 'Level'], South: ['Flow'] };

test('mends follow their checks when a sheet is read again, also into other sections', () => {
  const first = read(SHEET);
  const mends = enter(first, 3, { min: '7' }, enter(first, 2, { max: '5' }));
  expect(limitsIn(first, mends)).toEqual(['', '', '≤ 5', '≥ 7']);
  expect(limitsIn(read(SHEET), mends)).toEqual(['', '', '≤ 5', '≥ 7']);
  const turned = read({ South: SHEET.South, North: SHEET.North });
  expect(limitsIn(turned, mends)).toEqual(['≥ 7', '', '', '≤ 5']);
  const joined = read({ All: ['Flow', 'Level', 'Level', 'Flow'] });
  expect(limitsIn(joined, mends)).toEqual(['', '', '≤ 5', '≥ 7']);
  expect(limitsIn(joined, enter(joined, 3, {}, mends))).toEqual(['', '', '≤ 5', '']);
});

test('a mend never passes to a namesake, or to its check in another unit', () => {
  const first = read(SHEET);
  const mends = enter(first, 1, { max: '5' }, enter(first, 0, { min: '7' }));
  expect(limitsIn(read({ South: ['Flow'] }), mends)).toEqual(['']);
  expect(limitsIn(read({ North: ['Flow/gal', 'Level'] }), mends)).toEqual(['', '']);
});

test("on someone else's newer version, a renamed check keeps its mend and their limit stands", () => {
  const first = read({ North: ['Flow', 'Level'] });
  const mends = enter(first, 1, { max: '5' }, enter(first, 0, { min: '7' }));
  const ids = new Set(checksOf(first).map(({ id }) => id));
  const theirs = changeChecks(first, ids, (check) =>
    check.label === 'Flow' ? { ...check, label: 'Feed' } : { ...check, normal: { max: 9 } },
  );
  expect(limitsIn(theirs, mends)).toEqual(['≥ 7', '≤ 9']);
});

test('names that differ in their numbers are one family', () => {
  const names = ['CWP- 1 VFD', 'cwp #12 VFD', 'TWP 1 VFD', 'CO', 'CO2'];
  const families = quietChecksIn(read({ Hall: names })).map(({ family }) => family);
  expect(families.map((family) => families.indexOf(family))).toEqual([0, 0, 2, 3, 4]);
});

test('"the same for" fills blank rows and earlier copies in that unit, and no entry of her own', () => {
  const content = read({ Hall: ['A/Hz', 'B/Hz', 'C/Hz', 'D/Hz', 'E/V'] });
  function copyFirst(mends: KeptMend[]): KeptMend[] {
    const rows = rowsIn(content, mends);
    const first = rows[0] as Row;
    return withMend(mends, takersOf(first, rows), copyOf(first.kept?.mend ?? {}));
  }
  const own = enter(content, 2, { min: 'oops' }, enter(content, 1, { min: '1' }));
  const copied = copyFirst(enter(content, 0, { min: '30' }, own));
  expect(limitsIn(content, copied)).toEqual(['≥ 30', '≥ 1', '', '≥ 30', '']);
  const corrected = copyFirst(enter(content, 0, { min: '35' }, copied));
  expect(limitsIn(content, corrected)).toEqual(['≥ 35', '≥ 1', '', '≥ 35', '']);
  const rows = rowsIn(content, corrected);
  expect(takersOf(rows[0] as Row, rows)).toEqual([]);
});

test('a check that a formula or a condition uses never becomes a status check', () => {
  const content = read({ Hall: ['Flow', 'Level'] });
  const checks = content.sections[0]?.checks ?? [];
  const appliesWhen = { answer: { checkId: 'mode', isOneOf: ['On'] } };
  checks.push(
    { id: 'mode', label: 'Mode', kind: 'choice', options: ['On', 'Off'], expected: [] },
    { id: 'sum', label: 'Sum', kind: 'calculated', formula: [{ checkId: checks[0]?.id ?? '' }] },
    { id: 'note', label: 'Note', kind: 'text', appliesWhen },
  );
  const mends = withMend([], rowsIn(content), { becomes: 'status' });
  const mended = mendedContent(content, rowsIn(content, mends));
  const kinds = checksOf(mended).map(({ kind }) => kind);
  expect(kinds).toEqual(['reading', 'status', 'choice', 'status', 'text']);
  expect(faultsOf(mended)).toEqual([]);
});

test('a typed unit goes to a reading that has none, and without a limit mends nothing', () => {
  const content = read({ Pump: ['Vibration', 'Flow', 'Head/m'] });
  const entered = [{ max: '4,5 mm/s', unit: 'mm/s' }, { unit: ' l/s ' }, { unit: 'ft' }];
  const mends = entered.flatMap((mend, at) => enter(content, at, mend));
  const rows = rowsIn(content, mends);
  expect(rows.map(({ mended }) => Boolean(mended))).toEqual([true, false, false]);
  expect(checksOf(mendedContent(content, rows))).toMatchObject([
    { unit: 'mm/s', normal: { max: 4.5 } },
    { unit: 'l/s' },
    { unit: 'm' },
  ]);
});
