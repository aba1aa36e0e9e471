import { publishChecklist } from '../../../shared/checklists/api.ts';
import { type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { publish } from './publish.ts';

export const publishingRoutes: Route[] = [
  route(publishChecklist, ({ deps, caller, params, body }) =>
    writeSite(deps, params.siteId, caller, (write) =>
      publish(write, params.checklistId, body.basedOn, body.content),
    ),
  ),
];
