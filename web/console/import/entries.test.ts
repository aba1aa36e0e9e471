import { expect, test } from 'vitest';
import { draftOf } from '../../../shared/import/testing/drafts.ts';
import { areaOf, Pointer, sheetOf } from '../../../shared/import/testing/pointing.ts';
import { entriesOf, isSelected } from './entries.ts';

test('every question is listed: with its check, or where its place gave none', () => {
  const draft = draftOf(['Check|Type|Muu', 'Oil|status|x 1', 'Suction (18psi)|reading|y 2']);
  const listed = entriesOf(draft, ['']).map(({ item, source, questions }) => [
    source.row,
    item && 'label' in item,
    ...questions.map(({ code }) => code),
  ]);
  expect(listed).toEqual([
    [1, undefined, 'unread-column'],
    [2, false],
    [2, true],
    [3, true, 'lone-number'],
  ]);
});

test('a check is selected by any cell of its row, or of its column where checks run across', () => {
  const pointer = new Pointer(sheetOf('Day', ['a|b|c', 'd|e|f', 'g|h|i']));
  const selecting = (runs: 'down' | 'across'): string[] => {
    const { blocks } = pointer.say('A1', { type: 'runs', runs }).mapping;
    const source = { sheet: 'Day', row: 2, column: 2 };
    return ['C2', 'B3', 'C3'].filter((cell) => isSelected(source, [areaOf(cell)], blocks));
  };
  expect([selecting('down'), selecting('across')]).toEqual([['C2'], ['B3']]);
});
