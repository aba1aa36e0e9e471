import { Bell } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const alertPages: ConsolePage[] = [
  {
    path: '/alerts',
    component: lazy(() => import('./alerts-page.tsx')),
    role: 'admin',
    menu: { group: 'setup', icon: Bell, label: 'channels.title' },
  },
];
