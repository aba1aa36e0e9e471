import { and, desc, eq, type SQL } from 'drizzle-orm';
import { liveConfirms } from '../../../shared/answers/answer.ts';
import type { OpenConflict } from '../../../shared/answers/api.ts';
import { found } from '../../core/api/route.ts';
import type { Db } from '../../platform/database.ts';
import { toAnswer } from '../answers/rows.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { catalogue } from '../checklists/catalogue.ts';
import { rounds } from './tables.ts';

/** The latest first: a page of them or, without one, all. */
export async function openConflicts(
  db: Db,
  siteId: string,
  page?: { where: SQL | undefined; limit: number },
): Promise<{ seq: number; conflict: OpenConflict }[]> {
  const query = db
    .select({ row: answers, round: rounds.round })
    .from(answers)
    .innerJoin(rounds, and(eq(rounds.siteId, answers.siteId), eq(rounds.id, answers.roundId)))
    .where(and(eq(answers.siteId, siteId), hasConflict, page?.where))
    .orderBy(desc(answers.seq));
  const rows = await (page ? query.limit(page.limit) : query);

  const versions = catalogue(db, siteId);
  const conflicts = [];
  for (const { row, round } of rows) {
    const { checklistVersion } = found(row.conflicts[0]);
    const { checklist, places } = found(await versions(round.checklistId, checklistVersion));
    const { section, check } = found(places.get(row.checkId));
    const otherChecks: OpenConflict['otherChecks'] = {};
    for (const { checklistVersion: other } of liveConfirms(row)) {
      if (other === checklistVersion) continue;
      otherChecks[other] = found(
        found(await versions(round.checklistId, other)).places.get(row.checkId),
      ).check;
    }
    conflicts.push({
      seq: row.seq,
      conflict: {
        answer: toAnswer(row),
        round: { id: round.id, checklistId: round.checklistId, checklistVersion },
        roundFinished: round.finished !== undefined,
        checklistTitle: checklist.title,
        sectionTitle: section.title,
        check,
        otherChecks,
      },
    });
  }
  return conflicts;
}
