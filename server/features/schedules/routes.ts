import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { inSnapshot } from '../../platform/database.ts';
import { withCurrentName } from './follow-name.ts';
import { saveSchedule, schedulesOf } from './schedules.ts';
import { schedules } from './tables.ts';

export const scheduleRoutes: Route[] = [
  route(listSchedules, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => schedulesOf(db, params.siteId)),
  ),

  route(putSchedule, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, async (write) => {
      const id = params.scheduleId;
      return saveSchedule(write, id, withCurrentName(body, await write.find(schedules, { id })));
    }),
  ),
];
