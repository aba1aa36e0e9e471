import { expect, test } from 'vitest';
import { areaName } from '../../../../shared/import/mapping/areas.ts';
import { areaOf, sheetOf } from '../../../../shared/import/testing/pointing.ts';
import { layOut } from './layout.ts';
import { afterKey, areasOf, type Selection, selectionAt, toggled } from './selection.ts';

const layout = layOut(
  sheetOf('Day', ['Title', 'a|b|c', 'd|e|f', 'g|h|i'], { merges: [areaOf('A1:C1')] }),
  false,
);
const names = (selection: Selection): string => areasOf(layout, selection).map(areaName).join();

function after(keys: string[]): string {
  const press = (selection: Selection, keys: string): Selection => {
    const [shiftKey, ctrlKey] = [keys.includes('Shift+'), keys.includes('Ctrl+')];
    const key = keys.replace(/.*\+/, '');
    return afterKey(layout, selection, { key, shiftKey, ctrlKey, metaKey: false }) ?? selection;
  };
  return names(keys.reduce(press, selectionAt({ row: 1, column: 1 })));
}

test.each([
  [['ArrowUp'], 'A1:C1'],
  [['ArrowUp', 'ArrowUp', 'ArrowDown'], 'B2'],
  [['Ctrl+ArrowDown', 'ArrowDown', 'End'], 'C4'],
  [['Shift+ArrowDown', 'Shift+ArrowRight'], 'B2:C3'],
  [['Shift+ ', 'Shift+ArrowDown'], 'A2:C3'],
  [['ArrowUp', 'Ctrl+ '], 'B1:B4'],
  [['Ctrl+a'], 'A1:C4'],
  [['Shift+PageDown', 'Escape'], 'B4'],
])('from B2, %j selects %s', (keys, expected) => {
  expect(after(keys)).toBe(expected);
});

test('Ctrl+click adds a row and takes it out again, but not the last', () => {
  const row = (at: number): Selection => selectionAt({ row: at, column: 0 }, 'rows');
  const both = toggled(layout, row(1), row(3));
  expect(names(both)).toBe('A2:C2,A4:C4');
  expect(names(toggled(layout, both, row(1)))).toBe('A4:C4');
  expect(names(toggled(layout, row(1), row(1)))).toBe('A2:C2');
});

test('the empty rows above a stray cell are folded', () => {
  const far = {
    source: { sheet: 'Day', row: 1_000_000 },
    cells: ['x'],
    afterGap: true,
    overflow: '',
  };
  const near = sheetOf('Day', ['a']);
  const { rows } = layOut({ ...near, rows: [...near.rows, far] }, false);
  expect(rows.indexes).toEqual([0, 1, 2, 3, 999_999]);
  expect([rows.step(3, 1), rows.indexAt(rows.size - 1)]).toEqual([999_999, 999_999]);
});
