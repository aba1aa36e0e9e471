import { and, desc, eq } from 'drizzle-orm';
import { liveConfirms } from '../../../shared/answers/answer.ts';
import { getAnswerHistory, listConflicts, type OpenConflict } from '../../../shared/answers/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { pager } from '../../platform/page.ts';
import { creditedHistories } from '../answers/history.ts';
import { toAnswer } from '../answers/rows.ts';
import { answers, hasConflict } from '../answers/tables.ts';
import { catalogue } from '../checklists/catalogue.ts';
import { rounds } from './tables.ts';

export const answerRoutes: Route[] = [
  route(getAnswerHistory, async ({ deps, params: { siteId, roundId, checkId } }) => {
    const query = { siteId, roundIds: [roundId], checkIds: [checkId] };
    const [history = []] = (await creditedHistories(deps.db, query)).values();
    return history.map(({ confirm, receipt }) => ({ confirm, receipt }));
  }),

  route(listConflicts, async ({ deps: { db }, params: { siteId }, query }) => {
    const { where, limit, page } = pager(answers.seq, query);
    const rows = await db
      .select({ row: answers, round: rounds.round })
      .from(answers)
      .innerJoin(rounds, and(eq(rounds.siteId, answers.siteId), eq(rounds.id, answers.roundId)))
      .where(and(eq(answers.siteId, siteId), hasConflict, where))
      .orderBy(desc(answers.seq))
      .limit(limit);

    const versions = catalogue(db, siteId);
    const conflicts: [number, OpenConflict][] = [];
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
      conflicts.push([
        row.seq,
        {
          answer: toAnswer(row),
          round: { id: round.id, checklistId: round.checklistId, checklistVersion },
          roundFinished: round.finished !== undefined,
          checklistTitle: checklist.title,
          sectionTitle: section.title,
          check,
          otherChecks,
        },
      ]);
    }
    return page(
      conflicts,
      ([seq]) => seq,
      ([, conflict]) => conflict,
    );
  }),
];
