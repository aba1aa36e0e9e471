import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { saveSchedule, schedulesOf } from './schedules.ts';

export const scheduleRoutes: Route[] = [
  route(listSchedules, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => schedulesOf(db, params.siteId)),
  ),

  route(putSchedule, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) => saveSchedule(write, params.scheduleId, body)),
  ),
];
