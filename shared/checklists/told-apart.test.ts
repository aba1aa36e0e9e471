import { expect, test } from 'vitest';
import { draftOf } from '../import/testing/drafts.ts';
import { placesOf } from './places.ts';
import { recordedName, whereOf } from './told-apart.ts';

test('a code is shown only where a section has several machines', () => {
  const draft = draftOf([
    'Section|Equipment code|Check|Location',
    ...['Pumps|P-1|Leaks|Pit', '||Noise', '|P-2|Leaks', 'Boiler|B-1|Leaks|Front'],
  ]);
  expect(placesOf(draft).map((place) => [recordedName(place), whereOf(place)])).toEqual([
    ['P-1 · Leaks', 'P-1 · Pit'],
    ['Noise', 'P-1'],
    ['P-2 · Leaks', 'P-2'],
    ['Leaks', 'Front'],
  ]);
});
