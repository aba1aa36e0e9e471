import { FileChartColumn, ScrollText } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const recordPages: ConsolePage[] = [
  {
    path: '/reports',
    component: lazy(() => import('./reports.tsx')),
    menu: {
      group: 'records',
      icon: FileChartColumn,
      label: 'records.reports',
    },
  },
  {
    path: '/audit',
    component: lazy(() => import('./trail.tsx')),
    menu: { group: 'records', icon: ScrollText, label: 'records.trail' },
  },
];
