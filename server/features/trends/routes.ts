import { getTrend } from '../../../shared/trends/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import { readTrend } from './trend.ts';

export const trendRoutes: Route[] = [
  route(getTrend, ({ deps, params, query }) =>
    inSnapshot(deps.db, (db) => readTrend(db, { ...params, ...query })),
  ),
];
