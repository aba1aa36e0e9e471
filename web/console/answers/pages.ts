import { Split } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Conflicts } from './conflicts.tsx';

export const conflictPages: ConsolePage[] = [
  {
    path: '/conflicts',
    component: Conflicts,
    menu: { group: 'shift', icon: Split, label: 'conflicts.title' },
  },
];
