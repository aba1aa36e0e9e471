import type { Route } from '../core/api/route.ts';
import { accessRoutes } from '../features/access/routes.ts';
import { alertRoutes } from '../features/alerts/routes.ts';
import { apiTokenRoutes } from '../features/api-tokens/routes.ts';
import { checklistRoutes } from '../features/checklists/routes.ts';
import { deviceRoutes } from '../features/devices/routes.ts';
import { documentRoutes } from '../features/documents/routes.ts';
import { eventRoutes } from '../features/events/routes.ts';
import { findingRoutes } from '../features/findings/routes.ts';
import { handoverRoutes } from '../features/handover/routes.ts';
import { importRoutes } from '../features/import/routes.ts';
import { inboxRoutes } from '../features/inbox/routes.ts';
import { logbookRoutes } from '../features/logbook/routes.ts';
import { memberRoutes } from '../features/members/routes.ts';
import { operatorRoutes } from '../features/operators/routes.ts';
import { outageRoutes } from '../features/outages/routes.ts';
import { photoRoutes } from '../features/photos/routes.ts';
import { publishingRoutes } from '../features/publishing/routes.ts';
import { recordRoutes } from '../features/records/routes.ts';
import { machineDocumentRoutes } from '../features/register/documents.ts';
import { registerRoutes } from '../features/register/routes.ts';
import { followOwner } from '../features/repairs/follow-owner.ts';
import { repairRoutes } from '../features/repairs/routes.ts';
import { restoreRoutes } from '../features/restores/routes.ts';
import { answerRoutes } from '../features/rounds/answer-routes.ts';
import { roundRoutes } from '../features/rounds/routes.ts';
import { scheduleRoutes } from '../features/schedules/routes.ts';
import { searchRoutes } from '../features/search/routes.ts';
import { siteRoutes } from '../features/sites/routes.ts';
import { storageRoutes } from '../features/storage/routes.ts';
import { taskRoutes } from '../features/tasks/routes.ts';
import { trendRoutes } from '../features/trends/routes.ts';
import { windowRoutes } from '../features/windows/routes.ts';
import { setupRoutes } from './setup.ts';
import { jobRoutes } from './sync/job-routes.ts';
import { syncRoutes } from './sync/routes.ts';

export const ROUTES: Route[] = [
  ...accessRoutes,
  ...alertRoutes,
  ...answerRoutes,
  ...apiTokenRoutes,
  ...checklistRoutes,
  ...publishingRoutes,
  ...deviceRoutes,
  ...documentRoutes,
  ...eventRoutes,
  ...findingRoutes,
  ...handoverRoutes,
  ...importRoutes,
  ...inboxRoutes,
  ...searchRoutes,
  ...jobRoutes,
  ...logbookRoutes,
  ...machineDocumentRoutes,
  ...memberRoutes(followOwner),
  ...operatorRoutes(followOwner),
  ...outageRoutes,
  ...photoRoutes,
  ...recordRoutes,
  ...registerRoutes,
  ...repairRoutes,
  ...restoreRoutes,
  ...roundRoutes,
  ...scheduleRoutes,
  ...setupRoutes,
  ...siteRoutes,
  ...storageRoutes,
  ...syncRoutes,
  ...taskRoutes,
  ...trendRoutes,
  ...windowRoutes,
];
