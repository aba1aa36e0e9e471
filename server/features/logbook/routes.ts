import { listLogbook } from '../../../shared/logbook/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { searchLogbook } from './search.ts';

export const logbookRoutes: Route[] = [
  route(listLogbook, ({ deps, params, query }) => searchLogbook(deps.db, params.siteId, query)),
];
