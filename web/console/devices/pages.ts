import { Tablet } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Tablets } from './tablets.tsx';

export const devicePages: ConsolePage[] = [
  {
    path: '/tablets',
    component: Tablets,
    menu: { group: 'setup', icon: Tablet, label: 'tablets.title' },
  },
];
