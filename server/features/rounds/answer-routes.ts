import { getAnswerHistory, listConflicts } from '../../../shared/answers/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { pager } from '../../platform/page.ts';
import { creditedHistories } from '../answers/history.ts';
import { answers } from '../answers/tables.ts';
import { openConflicts } from './conflicts.ts';

export const answerRoutes: Route[] = [
  route(getAnswerHistory, async ({ deps, params: { siteId, roundId, checkId } }) => {
    const query = { siteId, roundIds: [roundId], checkIds: [checkId] };
    const [history = []] = (await creditedHistories(deps.db, query)).values();
    return history.map(({ confirm, receipt }) => ({ confirm, receipt }));
  }),

  route(listConflicts, async ({ deps: { db }, params: { siteId }, query }) => {
    const { where, limit, page } = pager(answers.seq, query);
    return page(
      await openConflicts(db, siteId, { where, limit }),
      ({ seq }) => seq,
      ({ conflict }) => conflict,
    );
  }),
];
