import type { RoundEntry, RoundEntryKind } from '../../../shared/rounds/round.ts';
import type { Handler } from '../../core/sync/handler.ts';
import { openRoundBook } from './round-book.ts';
import { roundEntries } from './tables.ts';

const FOR_SUPERVISORS: RoundEntryKind[] = ['vouch', 'review'];

export const handleRoundEntries: Handler<RoundEntryKind> = async (write, run) => {
  const book = await openRoundBook(
    write,
    run.map(({ request }) => request.body.round),
  );
  const added: (typeof roundEntries.$inferSelect)[] = [];

  for (const pending of run) {
    const { kind, body } = pending.request;
    const stamp = pending.stamp();
    const found = await book.look(body.round);
    if ('reason' in found) {
      pending.reject(found.reason, found.detail);
    } else if (FOR_SUPERVISORS.includes(kind) && stamp.tablet) {
      pending.reject('not_allowed', 'Only a supervisor can do this, in the console.');
    } else if (
      'sectionId' in body &&
      !found.checklist.sections.some(({ id }) => id === body.sectionId)
    ) {
      pending.reject('unknown_check', 'This checklist version has no such section.');
    } else {
      const entry = { kind, body, stamp } as RoundEntry;
      book.touch(body.round, stamp, { entry });
      added.push({ siteId: write.site.id, roundId: body.round.id, seq: stamp.seq, entry });
      pending.settle({ outcome: 'accepted' }, body.round.id);
    }
  }

  await write.save(roundEntries, added);
  await book.save();
};
