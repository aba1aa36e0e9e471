import { ClipboardList, Wrench } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';

export const checklistPages: ConsolePage[] = [
  {
    path: '/checklists',
    component: lazy(async () => ({ default: (await import('./list-page.tsx')).ListPage })),
    menu: { group: 'setup', icon: ClipboardList, label: 'term.checklists' },
  },
  {
    path: '/checklists/import',
    role: 'supervisor',
    component: lazy(async () => ({ default: (await import('../import/page.tsx')).ImportPage })),
  },
  {
    path: '/checklists/:checklistId',
    component: lazy(async () => ({
      default: (await import('./checklist-page.tsx')).ChecklistPage,
    })),
  },
  {
    path: '/checklists/:checklistId/edit',
    role: 'supervisor',
    component: lazy(async () => ({ default: (await import('./editor/page.tsx')).EditorPage })),
  },
  {
    path: '/checklists/:checklistId/tags',
    component: lazy(async () => ({ default: (await import('./tags-page.tsx')).TagsPage })),
  },
  {
    path: '/out-of-service',
    component: lazy(async () => ({ default: (await import('../outages/page.tsx')).OutagesPage })),
    menu: { group: 'shift', icon: Wrench, label: 'outages.title' },
  },
];
