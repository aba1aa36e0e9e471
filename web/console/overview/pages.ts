import { Gauge } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Overview } from './overview.tsx';

export const overviewPages: ConsolePage[] = [
  {
    path: '/',
    component: Overview,
    menu: { group: 'shift', icon: Gauge, label: 'overview.menu' },
  },
];
