import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { checksOf } from '../../checklists/checklist.ts';
import { offeredRepeat, offerIn, offerQuery } from '../schedules/offer.ts';
import { draftOf } from '../testing/drafts.ts';

test.each([
  ['Daily', { kind: 'daily' }],
  ['每4小时', { kind: 'hours', everyHours: 4 }],
])('a Frequency of %s on every row is offered, and is no instruction', (cell, repeat) => {
  const draft = draftOf(['Check|Frequency', `Belt|${cell}`, `Guard|${cell}`]);
  expect(checksOf(draft).filter((check) => check.instructions)).toEqual([]);
  expect(draft.schedules).toBeUndefined();
  const offer = offerIn(new URLSearchParams(offerQuery(draft)));
  expect(offeredRepeat(offer, Temporal.PlainDate.from('2027-05-12'))).toMatchObject(repeat);
});

test('frequencies that differ stay with their checks', () => {
  const draft = draftOf(['Check|Frequency', 'Belt|Daily', 'Guard|Weekly']);
  expect(checksOf(draft).map((check) => check.instructions)).toEqual(['Daily', 'Weekly']);
  expect(draft.frequency).toBeUndefined();
});
