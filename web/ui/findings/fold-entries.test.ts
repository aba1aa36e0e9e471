import { expect, test } from 'vitest';
import type { Sighting } from '../../../shared/findings/finding.ts';
import { foldEntries } from './fold-entries.ts';

const failed = (requestId: string, more = {}) =>
  ({ kind: 'sighting', value: { status: 'fail' }, stamp: { requestId }, ...more }) as Sighting;
const ofFirst = { credits: { value: [{ requestId: 'first' }] } };

/** Takes the oldest first, and gives each card's request, note and photos. */
const cards = (...entries: Sighting[]) =>
  foldEntries(entries.reverse().map((entry) => ({ entry }))).map(({ entry }) =>
    [entry.stamp.requestId, entry.note, entry.photos].flat().filter(Boolean).join(' '),
  );

test('a Fail, its note and its photo are one card', () => {
  expect(
    cards(
      failed('first'),
      failed('second', { ...ofFirst, photos: ['p'] }),
      failed('third', { ...ofFirst, photos: ['p'], note: 'Drips' }),
    ),
  ).toEqual(['third Drips p']);
});

test('a note that was taken off stays in the history, without the photo again', () => {
  expect(
    cards(
      failed('first', { note: 'Smoke', photos: ['p'] }),
      failed('second', { ...ofFirst, note: 'Steam', photos: ['p'] }),
    ),
  ).toEqual(['second Steam p', 'first Smoke']);
});

test("another round's Fail has its own card", () => {
  expect(cards(failed('first'), failed('other'))).toEqual(['other', 'first']);
});
