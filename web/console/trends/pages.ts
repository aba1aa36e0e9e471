import { ChartLine } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const trendPages: ConsolePage[] = [
  {
    path: '/trends',
    component: lazy(() => import('./trends.tsx')),
    menu: { group: 'records', icon: ChartLine, label: 'trends.title' },
  },
];
