import { and, eq, inArray, sql } from 'drizzle-orm';
import { checklistVersionKey } from '../../../shared/checklists/version-row.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { type Return, type RoundRow, returns, rounds } from './tables.ts';
import { keysInUse } from './versions-in-use.ts';

/** What tablets may lack once event `seq` has made `round` of `before`, in the working set. */
export function returnsOf(before: RoundRow | undefined, round: Round, seq: number): Return[] {
  const carried = before && !before.archived ? before.round.checklistVersions : [];
  const versions = round.checklistVersions
    .filter((version) => !carried.includes(version))
    .map((version): Return => {
      return {
        type: 'checklistVersion',
        key: checklistVersionKey(round.checklistId, version),
        seq,
      };
    });
  return before?.archived ? [{ type: 'round', key: round.id, seq }, ...versions] : versions;
}

/** Call it before the rounds are written: a version that was in use all along has not come back. */
export async function noteReturns(
  { tx, site, save }: SiteWrite,
  possible: Return[],
): Promise<void> {
  if (possible.length === 0) return;
  const keys = possible.map(({ key }) => key);
  const passed = await keysInUse(tx, site.id, keys);
  for (const each of [...possible].sort((a, b) => a.seq - b.seq)) {
    if (passed.has(each.key)) continue;
    passed.add(each.key);
    await save(returns, [each]);
  }
}

/** 0.1.0 left a round archived when a late answer conflicted in it. */
export async function returnConflictedRounds(write: SiteWrite): Promise<void> {
  const { tx, site, append } = write;
  const conflicted = tx
    .select({ id: answers.roundId })
    .from(answers)
    .where(and(eq(answers.siteId, site.id), hasConflict));
  const stranded = await tx
    .select()
    .from(rounds)
    .where(and(eq(rounds.siteId, site.id), inArray(rounds.id, conflicted), sql`archived`))
    .orderBy(rounds.firstSeq);
  for (const row of stranded) {
    const seq = append({ type: 'round.returned', subject: row.id });
    await noteReturns(write, returnsOf(row, row.round, seq));
    await write.update(rounds, row, { archived: false });
  }
}
