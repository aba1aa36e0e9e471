import { Ban } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Rejected } from './rejected.tsx';

export const rejectedPages: ConsolePage[] = [
  {
    path: '/rejected',
    component: Rejected,
    menu: { group: 'records', icon: Ban, label: 'rejected.title' },
  },
];
