import { expect, test } from 'vitest';
import { inNaturalOrder, isSameName, toldApart } from './names.ts';
import { searchFor, searchText } from './searchable.ts';

test.each([
  [['air handler', 'Boiler 1', 'boiler 2', ' Boiler ３', 'Boiler 10', 'Zone']],
  [['ana', 'Ángel', 'Berta', 'Łukasz', 'Marta', 'Ñandú', 'Óscar']],
  [['安全阀', '泵房', '锅炉', '冷却塔', '制冷机']],
  [['1号锅炉', '二号锅炉', '三号锅炉', '十号锅炉', '十一号锅炉', '二十号锅炉', '21号锅炉']],
  [['第一泵房', '第二泵房', '第三泵房']],
])('%j is in order', (names) => {
  expect(names.toReversed().sort(inNaturalOrder)).toEqual(names);
});

test.each([
  ['PRESION', 'Presión del vapor', true],
  ['pump feed', 'Feed pump 2', true],
  ['ef1', 'EF-01', true],
  ['ef-0', 'EF-01', true],
  ['ＥＦ－１', 'EF #1', true],
  ['锅炉 压力', '1号锅炉蒸汽压力', true],
  ['p-1', 'Pump 12', false],
  ['pump 3', 'Feed pump 2', false],
  ['%', 'Feed pump 2', false],
])('a search for %j in %j: %s', (typed, text, isFound) => {
  expect(searchFor(typed)(searchText([text]))).toBe(isFound);
});

test('names that a reader would confuse are numbered, and never into another name', () => {
  expect([isSameName('Revisión  diaria ', 'revision diaria'), isSameName('B-1', 'B-10')]).toEqual([
    true,
    false,
  ]);
  const items = ['Daily', 'daily', 'Daily (2)', 'Daily', 'Weekly'].map((title) => ({ title }));
  expect(toldApart(items, 'title').map(({ title }) => title)).toEqual([
    ...['Daily', 'daily (3)', 'Daily (2)', 'Daily (4)', 'Weekly'],
  ]);
});
