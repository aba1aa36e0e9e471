import { ArrowLeftRight } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const handoverPages: ConsolePage[] = [
  {
    path: '/handovers',
    component: lazy(() => import('./handovers-page.tsx')),
    menu: {
      group: 'shift',
      icon: ArrowLeftRight,
      label: 'term.handovers',
    },
  },
];
