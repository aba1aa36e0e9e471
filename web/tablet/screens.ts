import { onDemand } from './deferred.tsx';
import { roundScreens } from './rounds/screens.ts';
import type { Screen } from './screen.ts';

export const SCREENS: Screen[] = [
  ...roundScreens,
  { path: '/findings', component: onDemand(() => import('./findings/findings-screen.tsx')) },
  {
    path: '/findings/:findingId',
    component: onDemand(() => import('./findings/finding-screen.tsx')),
  },
  { path: '/report', component: onDemand(() => import('./findings/report-screen.tsx')) },
  { path: '/equipment', component: onDemand(() => import('./equipment/equipment-screen.tsx')) },
  { path: '/equipment/:id', component: onDemand(() => import('./equipment/machine-screen.tsx')) },
  {
    path: '/equipment/:id/report',
    component: onDemand(() => import('./equipment/report-screen.tsx')),
  },
  { path: '/tasks', component: onDemand(() => import('./tasks/tasks-screen.tsx')) },
  { path: '/tasks/:taskId', component: onDemand(() => import('./tasks/task-screen.tsx')) },
  { path: '/logbook', component: onDemand(() => import('./logbook/logbook-screen.tsx')) },
  {
    path: '/logbook/:entryId/:action',
    component: onDemand(() => import('./logbook/revise-screen.tsx')),
  },
  { path: '/handover', component: onDemand(() => import('./handover/handover-screen.tsx')) },
  { path: '/documents', component: onDemand(() => import('./documents/documents-screen.tsx')) },
  { path: '/outbox', component: onDemand(() => import('./outbox/outbox.tsx')) },
];
