import { and } from 'drizzle-orm';
import { type Summary, summarise } from '../../../shared/readings/summary.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import { readVersion } from '../checklists/versions.ts';
import { withReadings } from './read-rounds.ts';
import { rounds, summaries } from './tables.ts';
import { isExpired, isWorking } from './working-set.ts';

/** A long backlog leaves all at once, and its answers must not all be in memory together. */
const ROUNDS_AT_ONCE = 20;

async function addToSummary(
  write: SiteWrite,
  checklistId: string,
  leaving: Round[],
): Promise<void> {
  const { tx, site } = write;
  const latest = found(await readVersion(tx, site.id, checklistId));
  let summary: Summary | undefined = await write.find(summaries, { checklistId });
  for (let from = 0; from < leaving.length; from += ROUNDS_AT_ONCE) {
    const some = {
      siteId: site.id,
      checklistId,
      rounds: leaving.slice(from, from + ROUNDS_AT_ONCE),
    };
    summary = summarise(latest, summary, await withReadings(tx, some));
  }
  if (summary) await write.save(summaries, [summary]);
}

/** Takes the rounds that tablets no longer need from them, and leaves them the readings (S11). */
export async function archiveRounds(write: SiteWrite): Promise<void> {
  const expired = await write.tx
    .select({ round: rounds.round })
    .from(rounds)
    .where(and(isWorking(write.site.id), isExpired(write)))
    .orderBy(rounds.seq);
  for (const checklistId of new Set(expired.map(({ round }) => round.checklistId))) {
    const leaving = expired.flatMap(({ round }) =>
      round.checklistId === checklistId ? round : [],
    );
    for (const { id } of leaving) {
      write.append({ type: 'round.archived', subject: id });
      await write.update(rounds, { id }, { archived: true });
    }
    await addToSummary(write, checklistId, leaving);
  }
}

export const summaryStore: Store<Summary, typeof summaries> = {
  ...keyedBy(summaries, 'checklistId'),
  toRow: ({ checklistId, readings }) => ({ checklistId, readings }),
};
