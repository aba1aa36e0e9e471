import { expect, test } from 'vitest';
import { scheduledRoundId } from '../../../shared/answers/round-ref.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { Mirror } from '../../view/mirror.ts';
import { windowsBetween } from './windows.ts';

const ID = '11111111-2222-4333-8444-555555555555';
const day = (days: number) => Date.parse('2026-06-01T00:00Z') + days * DAY_MS;

/** The days on which a daily schedule's windows have `state`, on a tablet holding these rounds. */
function daysIn(state: string, heldDays: number[], lastContactDay: number) {
  const plan = {
    name: 'Daily',
    repeat: { kind: 'daily', time: '00:00' },
    graceMinutes: 0,
  } as const;
  const revisions = [{ ...plan, timeZone: 'UTC', fromMs: day(0) }];
  const schedule = {
    id: ID,
    checklistId: ID,
    version: 1,
    status: 'active',
    plan,
    revisions,
  } as const;
  const rounds = heldDays.map((days): Change => {
    const window = { scheduleId: ID, opensAtMs: day(days) };
    const id = scheduledRoundId(window);
    const started = {
      requestId: ID,
      seq: 1,
      by: { id: ID, name: 'A' },
      atMs: day(days),
      receivedAtMs: day(days),
    };
    return {
      type: 'round',
      key: id,
      seq: 1,
      row: { id, checklistId: ID, checklistVersions: [1], window, started },
    };
  });
  const lastContact = { tabletTimeMs: day(lastContactDay), serverTimeMs: day(lastContactDay) };
  const mirror = new Mirror({
    link: {
      deviceId: ID,
      siteId: ID,
      token: '',
      name: '',
      cursor: '',
      caughtUpSeq: 1,
      lastContact,
    },
    changes: [{ type: 'schedule', key: ID, seq: 1, row: schedule }, ...rounds],
    entries: [],
    photos: [],
    local: new Map(),
    unreadable: 0,
  });
  return windowsBetween(mirror, day(0), day(14), day(14))
    .filter((window) => window.state === state)
    .map(({ opensAtMs }) => (opensAtMs - day(0)) / DAY_MS);
}

test('S11: a window is not called missed where its round may have left the working set', () => {
  // The first day's round has stayed on for a conflict.
  expect(daysIn('missed', [0, 11, 13], 14)).toEqual([12]);
  expect(daysIn('missed', [0, 9], 14)).toEqual([10, 11, 12, 13]);
  expect(daysIn('missed', [], 14)).toHaveLength(14);
});

test('a window that closed since the last contact may have been done on another tablet', () => {
  expect(daysIn('missed', [0], 3)).toEqual([1, 2]);
  expect(daysIn('no_record', [0], 3)).toEqual([3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]);
});
