import {
  Bell,
  CalendarClock,
  ClipboardList,
  HardDrive,
  KeyRound,
  LockKeyhole,
  SlidersHorizontal,
  Tablet,
  UserCog,
  Users,
} from 'lucide-react';
import { lazy } from 'react';
import { ChangePassword } from './access/password.tsx';
import { Conflicts } from './answers/conflicts.tsx';
import { ApiTokens } from './api-tokens/api-tokens.tsx';
import { Tablets } from './devices/tablets.tsx';
import { InboxPage } from './inbox/inbox-page.tsx';
import { Members } from './members/members.tsx';
import { Operators } from './operators/operators.tsx';
import { Rejected } from './rejected/rejected.tsx';
import { RoundPage } from './rounds/round-page.tsx';
import type { ConsolePage } from './shell/places.ts';
import { SiteSettings } from './sites/settings.tsx';

const ScheduleEditor = lazy(() => import('./schedules/editor.tsx'));

/** Tabs and entries are shown in this order. An address opens the first page that matches it. */
export const PAGES: ConsolePage[] = [
  { path: '/', component: InboxPage, place: 'inbox' },
  { path: '/conflicts', component: Conflicts, place: 'inbox' },
  { path: '/rejected', component: Rejected, place: 'inbox' },
  { path: '/search', component: lazy(() => import('./search/search-page.tsx')) },

  { path: '/rounds', component: lazy(() => import('./rounds/rounds-page.tsx')), place: 'rounds' },
  {
    path: '/rounds/blank',
    component: lazy(() => import('./rounds/paper/blank-round.tsx')),
    place: 'rounds',
  },
  {
    path: '/rounds/paper',
    component: lazy(() => import('./rounds/paper/paper-round.tsx')),
    role: 'supervisor',
    place: 'rounds',
  },
  { path: '/rounds/:roundId', component: RoundPage, place: 'rounds' },
  {
    path: '/calendar',
    component: lazy(() => import('./windows/calendar.tsx')),
    place: 'rounds',
  },

  {
    path: '/findings',
    component: lazy(() => import('./findings/findings-page.tsx')),
    place: 'findings',
    tab: 'term.findings',
  },
  {
    path: '/findings/:findingId',
    component: lazy(() => import('./findings/finding-page.tsx')),
    place: 'findings',
  },
  {
    path: '/tasks',
    component: lazy(() => import('./tasks/tasks-page.tsx')),
    place: 'findings',
    tab: 'term.tasks',
    needs: 'tasks',
  },
  {
    path: '/tasks/:taskId',
    component: lazy(() => import('./tasks/task-page.tsx')),
    place: 'findings',
  },

  {
    path: '/equipment',
    component: lazy(() => import('./register/equipment-page.tsx')),
    place: 'equipment',
    tab: 'register.title',
  },
  {
    path: '/equipment/tags',
    component: lazy(() => import('./register/tags-page.tsx')),
    place: 'equipment',
  },
  {
    path: '/equipment/import',
    component: lazy(() => import('./import/register-page.tsx')),
    role: 'supervisor',
    place: 'equipment',
  },
  {
    path: '/equipment/types',
    component: lazy(() => import('./equipment-types/type-page.tsx')),
    place: 'equipment',
  },
  {
    path: '/equipment/:entryId',
    component: lazy(() => import('./register/machine-page.tsx')),
    place: 'equipment',
  },
  {
    path: '/out-of-service',
    component: lazy(() => import('./outages/page.tsx')),
    place: 'equipment',
    tab: 'outages.title',
  },
  {
    path: '/documents',
    component: lazy(() => import('./documents/documents-page.tsx')),
    place: 'equipment',
    tab: 'checklist.field.documents',
  },

  {
    path: '/logbook',
    component: lazy(() => import('./logbook/logbook-page.tsx')),
    place: 'logbook',
    tab: 'logbook.title',
  },
  {
    path: '/handovers',
    component: lazy(() => import('./handover/handovers-page.tsx')),
    place: 'logbook',
    tab: 'term.handovers',
  },

  {
    path: '/reports',
    component: lazy(() => import('./records/reports.tsx')),
    place: 'reports',
    tab: 'records.reports',
  },
  {
    path: '/trends',
    component: lazy(() => import('./trends/trends.tsx')),
    place: 'reports',
    tab: 'trends.title',
  },
  {
    path: '/audit',
    component: lazy(() => import('./records/trail.tsx')),
    place: 'reports',
    tab: 'records.trail',
  },

  { path: '/set-up', component: lazy(() => import('./shell/set-up-page.tsx')), place: 'setUp' },
  {
    path: '/checklists',
    component: lazy(() => import('./checklists/list-page.tsx')),
    place: 'setUp',
    entry: { icon: ClipboardList, label: 'term.checklists', about: 'setUp.about.checklists' },
  },
  {
    path: '/checklists/import',
    component: lazy(() => import('./import/page.tsx')),
    role: 'supervisor',
    place: 'setUp',
  },
  {
    path: '/checklists/:checklistId',
    component: lazy(() => import('./checklists/checklist-page.tsx')),
    place: 'setUp',
  },
  {
    path: '/checklists/:checklistId/edit',
    component: lazy(() => import('./checklists/editor/page.tsx')),
    role: 'supervisor',
    place: 'setUp',
  },
  {
    path: '/checklists/:checklistId/tags',
    component: lazy(() => import('./checklists/tags-page.tsx')),
    place: 'setUp',
  },
  {
    path: '/schedules',
    component: lazy(() => import('./schedules/list.tsx')),
    place: 'setUp',
    entry: { icon: CalendarClock, label: 'term.schedules', about: 'setUp.about.schedules' },
  },
  { path: '/schedules/new', component: ScheduleEditor, role: 'supervisor', place: 'setUp' },
  { path: '/schedules/:scheduleId', component: ScheduleEditor, role: 'supervisor', place: 'setUp' },
  {
    path: '/operators/import',
    component: lazy(() => import('./operators/import-page.tsx')),
    role: 'supervisor',
    place: 'setUp',
  },
  {
    path: '/operators',
    component: Operators,
    place: 'setUp',
    entry: { icon: Users, label: 'operators.title', about: 'setUp.about.operators' },
  },
  {
    path: '/tablets',
    component: Tablets,
    place: 'setUp',
    entry: { icon: Tablet, label: 'tablets.title', about: 'setUp.about.tablets' },
  },
  {
    path: '/alerts',
    component: lazy(() => import('./alerts/alerts-page.tsx')),
    role: 'supervisor',
    place: 'setUp',
    entry: { icon: Bell, label: 'channels.title', about: 'setUp.about.alerts' },
  },
  {
    path: '/people',
    component: Members,
    role: 'admin',
    place: 'setUp',
    entry: { icon: UserCog, label: 'members.title', about: 'setUp.about.people' },
  },
  {
    path: '/api-tokens',
    component: ApiTokens,
    role: 'admin',
    place: 'setUp',
    entry: { icon: KeyRound, label: 'tokens.title', about: 'setUp.about.tokens' },
  },
  {
    path: '/server',
    component: lazy(() => import('./storage/server-page.tsx')),
    role: 'admin',
    place: 'setUp',
    entry: { icon: HardDrive, label: 'storage.title', about: 'setUp.about.server' },
  },
  {
    path: '/settings',
    component: SiteSettings,
    role: 'admin',
    place: 'setUp',
    entry: { icon: SlidersHorizontal, label: 'site.settings', about: 'setUp.about.settings' },
  },

  {
    path: '/my-password',
    component: ChangePassword,
    place: 'account',
    entry: { icon: LockKeyhole, label: 'account.myPassword' },
  },
];
