import { lazy } from 'react';
import { roundScreens } from './rounds/screens.ts';
import type { Screen } from './screen.ts';

export const SCREENS: Screen[] = [
  ...roundScreens,
  { path: '/findings', component: lazy(() => import('./findings/findings-screen.tsx')) },
  { path: '/findings/:findingId', component: lazy(() => import('./findings/finding-screen.tsx')) },
  { path: '/report', component: lazy(() => import('./findings/report-screen.tsx')) },
  { path: '/tasks', component: lazy(() => import('./tasks/tasks-screen.tsx')) },
  { path: '/tasks/:taskId', component: lazy(() => import('./tasks/task-screen.tsx')) },
  { path: '/handover', component: lazy(() => import('./handover/handover-screen.tsx')) },
  { path: '/outbox', component: lazy(() => import('./outbox/outbox.tsx')) },
];
