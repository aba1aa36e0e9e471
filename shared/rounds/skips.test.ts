import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyRequest } from '../sync/kind.ts';
import { RowSet } from '../sync/row-set.ts';
import { type RoundEntry, roundEntryKinds } from './kinds.ts';
import { holdsAnything, type Round } from './round.ts';
import { roundRow } from './rows.ts';
import { skipIdsOf } from './skips.ts';

const ref = { id: 'round', checklistId: 'list', checklistVersion: 1 };
const stamp = (requestId: string) => ({
  ...{ requestId, seq: 0, atMs: 0, receivedAtMs: 0 },
  by: { id: requestId, name: requestId },
});
const skip = (id: string): RoundEntry => ({
  kind: 'skip',
  body: { round: ref, reason: id },
  stamp: stamp(id),
});
const unskip = (...skips: string[]): RoundEntry => ({
  kind: 'unskip',
  body: { round: ref, skips },
  stamp: stamp(`undo ${skips}`),
});
const scan: RoundEntry = {
  kind: 'scan',
  body: { round: { ...ref, checklistVersion: 2 }, sectionId: '' },
  stamp: stamp('walker'),
};

function after(entries: RoundEntry[]): Round {
  const rows = new RowSet({ partial: true, stored: () => undefined });
  for (const entry of entries) applyRequest(roundEntryKinds[entry.kind], rows, entry);
  const round = rows.get(roundRow, ref.id);
  if (!round) throw new Error('No entries');
  return round;
}

/** In any order, and with some laid over twice, as a tablet does. */
function inAnyOrder(entries: RoundEntry[], check: (round: Round) => void) {
  const order = fc.shuffledSubarray(entries, { minLength: entries.length });
  fc.assert(
    fc.property(order, fc.shuffledSubarray(entries), (first, again) =>
      check(after([...first, ...again])),
    ),
  );
}

test('an undo lifts the skips that its maker saw, and no other', () => {
  inAnyOrder([skip('a'), skip('b'), unskip('a'), skip('c'), unskip('c')], (round) => {
    expect(skipIdsOf(round)).toEqual(['b']);
    expect(round.skipped?.reason).toBe('b');
  });
});

test('a skip that is undone leaves nothing in a window that nobody walked', () => {
  inAnyOrder([skip('a'), skip('b'), unskip('a', 'b')], (round) => {
    expect(holdsAnything(round)).toBe(false);
  });
});

test('a round that is walked after all is begun by its walker, on their version', () => {
  inAnyOrder([skip('a'), unskip('a'), scan], (round) => {
    expect(round).toMatchObject({
      started: scan.stamp,
      checklistVersions: [2],
      skipped: undefined,
    });
    expect(holdsAnything(round)).toBe(true);
  });
});
