import { Flag } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const findingPages: ConsolePage[] = [
  {
    path: '/findings',
    component: lazy(() => import('./findings-page.tsx')),
    menu: { group: 'shift', icon: Flag, label: 'term.findings' },
  },
  { path: '/findings/:findingId', component: lazy(() => import('./finding-page.tsx')) },
];
