import { expect, test } from 'vitest';
import type { ListedEntry } from './api.ts';
import { bestKnown, lookAlikes } from './look-alikes.ts';
import { matching, treeOf, typesOf } from './tree.ts';

const entry = (id: string, more: Partial<ListedEntry> = {}): ListedEntry => ({
  ...{ id, name: id, points: 0, checklistIds: [] },
  ...more,
});

const nodes = treeOf([
  entry('Pump 10', { parentId: 'Sótano', type: 'pump' }),
  entry('Pump 2', { parentId: 'Sótano', type: 'Pump', tags: ['4006381'] }),
  entry('Old feed', { mergedInto: 'Pump 2' }),
  entry('Sótano'),
  entry('Roof'),
  entry('A', { parentId: 'B' }),
  entry('B', { parentId: 'A' }),
]);
const ids = (some: typeof nodes) => some.map(({ entry }) => entry.id);

test('places come before what is in them, numbers are in order, and a loop hides nothing', () => {
  expect(ids(nodes)).toEqual(['Roof', 'Sótano', 'Pump 2', 'Pump 10', 'A', 'B']);
  expect(nodes.map(({ places }) => places.length)).toEqual([0, 0, 1, 1, 0, 1]);
});

test('a search finds tags and merged names, and a type is one however it is spelled', () => {
  expect(ids(matching(nodes, 'SOTANO'))).toEqual(['Sótano']);
  expect(ids(matching(nodes, ' feed 4006 '))).toEqual(['Pump 2']);
  expect(ids(matching(nodes, '', 'PUMP'))).toEqual(['Pump 2', 'Pump 10']);
  expect(typesOf(nodes)).toHaveLength(1);
});

test.each<[string, Partial<ListedEntry>, boolean]>([
  ['nothing else', {}, true],
  ['the same place', { parentId: 'cellar' }, true],
  ['another code', { code: 'P-2' }, false],
  ['another place', { parentId: 'roof' }, false],
  ['the same checklist', { checklistIds: ['daily'] }, false],
  ['a merge already', { mergedInto: 'a' }, false],
])('a namesake with %s', (_, more, isSuggested) => {
  const a = entry('a', { name: 'Pump', code: 'P-1', parentId: 'cellar', checklistIds: ['daily'] });
  const b = entry('b', { name: ' PUMP', checklistIds: ['weekly'], ...more });
  expect(lookAlikes([a, b])).toEqual(isSuggested ? [[a, b]] : []);
});

test('a merge proposes to keep the entry that has a code', () => {
  expect(bestKnown([entry('a', { points: 9 }), entry('b', { code: 'P-1' })])?.id).toBe('b');
});
