import { expect, test } from 'vitest';
import { localise } from '../../../shared/checklists/localise.ts';
import { placesOf } from '../../../shared/checklists/places.ts';
import { searchPlaces } from './search.ts';

const section = (title: string, labels: string[]) => ({
  id: title,
  title,
  checks: labels.map((label) => ({ id: label, label, kind: 'status' as const })),
});
const places = placesOf({
  title: 'Round',
  sections: [
    section('Roof', ['Preferred source 1', 'EF 12', 'EF 1', 'EF #6 VFD', 'Température']),
    section('冷冻机房', ['1号冷水机组油压', 'Pump P-003']),
  ],
});

test.each([
  ['EF-1', ['EF 1', 'EF 12']],
  ['ef1', ['EF 1', 'EF 12']],
  ['ＥＦ－６', ['EF #6 VFD']],
  ['vfd roof', ['EF #6 VFD']],
  ['temperature', ['Température']],
  ['p3', ['Pump P-003']],
  ['机房 油压', ['1号冷水机组油压']],
  ['EF-9', []],
  [' - ', undefined],
])('searching for "%s" finds %j', (typed, labels) => {
  expect(searchPlaces(places, typed)?.map(({ check }) => check.label)).toEqual(labels);
});

test.each(['en', 'zh-CN'] as const)(
  'a reader of %s finds a check by either language',
  (language) => {
    const roof = section('Roof', ['Fan', 'Drain']);
    const checks = roof.checks.with(0, { ...roof.checks[0], secondLabel: '风机' });
    const content = { title: 'Round', secondLanguage: 'zh-CN', sections: [{ ...roof, checks }] };
    const shown = placesOf(localise(content, language));
    for (const typed of ['fan', '风机'])
      expect(searchPlaces(shown, typed)?.map(({ check }) => check.id)).toEqual(['Fan']);
  },
);
