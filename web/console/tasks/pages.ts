import { Package } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const taskPages: ConsolePage[] = [
  {
    path: '/tasks',
    component: lazy(() => import('./tasks-page.tsx')),
    menu: { group: 'shift', icon: Package, label: 'term.tasks' },
  },
  { path: '/tasks/:taskId', component: lazy(() => import('./task-page.tsx')) },
];
