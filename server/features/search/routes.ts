import { searchSite } from '../../../shared/search/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { inSnapshot } from '../../platform/database.ts';
import { search } from './search.ts';

export const searchRoutes: Route[] = [
  route(searchSite, ({ deps, params, query }) =>
    inSnapshot(deps.db, (db) => search(db, params.siteId, query)),
  ),
];
