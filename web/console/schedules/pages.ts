import { CalendarClock, CalendarDays } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

const editor = lazy(() => import('./editor.tsx'));

export const schedulePages: ConsolePage[] = [
  {
    path: '/calendar',
    component: lazy(() => import('./calendar.tsx')),
    menu: { group: 'shift', icon: CalendarDays, label: 'calendar.title' },
  },
  {
    path: '/schedules',
    component: lazy(() => import('./list.tsx')),
    menu: {
      group: 'setup',
      icon: CalendarClock,
      label: 'term.schedules',
    },
  },
  { path: '/schedules/new', component: editor, role: 'supervisor' },
  { path: '/schedules/:scheduleId', component: editor, role: 'supervisor' },
];
