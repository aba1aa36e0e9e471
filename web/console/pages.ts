import {
  ArrowLeftRight,
  Ban,
  Bell,
  CalendarClock,
  CalendarDays,
  ChartLine,
  ClipboardCheck,
  ClipboardList,
  Factory,
  FileChartColumn,
  FileText,
  Flag,
  Gauge,
  HardDrive,
  KeyRound,
  LockKeyhole,
  type LucideIcon,
  NotebookPen,
  Package,
  ScrollText,
  Settings,
  Split,
  Tablet,
  Users,
  Wrench,
} from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import type { Role } from '../../shared/api/endpoint.ts';
import type { Label } from '../../shared/words/words.ts';
import { ChangePassword } from './access/password.tsx';
import { Conflicts } from './answers/conflicts.tsx';
import { ApiTokens } from './api-tokens/api-tokens.tsx';
import { Tablets } from './devices/tablets.tsx';
import { InboxPage } from './inbox/inbox-page.tsx';
import { Members } from './members/members.tsx';
import { Operators } from './operators/operators.tsx';
import { Rejected } from './rejected/rejected.tsx';
import { RoundList } from './rounds/round-list.tsx';
import { RoundPage } from './rounds/round-page.tsx';
import { SiteSettings } from './sites/settings.tsx';

export const MENU_GROUPS = ['shift', 'records', 'setup', 'account'] as const;

/** A page of the console. Its path, and every link on it, is below /console/sites/{siteId}. */
interface ConsolePage {
  path: string;
  component: ComponentType;
  /** The least role that may open it; by default any. */
  role?: Role;
  menu?: { group: (typeof MENU_GROUPS)[number]; icon: LucideIcon; label: Label };
}

const ScheduleEditor = lazy(() => import('./schedules/editor.tsx'));

/** In the order of the menu. An address opens the first page whose path matches it. */
export const PAGES: ConsolePage[] = [
  {
    path: '/',
    component: InboxPage,
    menu: { group: 'shift', icon: Gauge, label: 'overview.menu' },
  },
  {
    path: '/rounds',
    component: RoundList,
    menu: { group: 'shift', icon: ClipboardCheck, label: 'term.rounds' },
  },
  { path: '/rounds/blank', component: lazy(() => import('./rounds/paper/blank-round.tsx')) },
  {
    path: '/rounds/paper',
    component: lazy(() => import('./rounds/paper/paper-round.tsx')),
    role: 'supervisor',
  },
  { path: '/rounds/:roundId', component: RoundPage },
  {
    path: '/calendar',
    component: lazy(() => import('./windows/calendar.tsx')),
    menu: { group: 'shift', icon: CalendarDays, label: 'calendar.title' },
  },
  {
    path: '/findings',
    component: lazy(() => import('./findings/findings-page.tsx')),
    menu: { group: 'shift', icon: Flag, label: 'term.findings' },
  },
  { path: '/findings/:findingId', component: lazy(() => import('./findings/finding-page.tsx')) },
  {
    path: '/tasks',
    component: lazy(() => import('./tasks/tasks-page.tsx')),
    menu: { group: 'shift', icon: Package, label: 'term.tasks' },
  },
  { path: '/tasks/:taskId', component: lazy(() => import('./tasks/task-page.tsx')) },
  {
    path: '/logbook',
    component: lazy(() => import('./logbook/logbook-page.tsx')),
    menu: { group: 'shift', icon: NotebookPen, label: 'logbook.title' },
  },
  {
    path: '/handovers',
    component: lazy(() => import('./handover/handovers-page.tsx')),
    menu: { group: 'shift', icon: ArrowLeftRight, label: 'term.handovers' },
  },
  {
    path: '/conflicts',
    component: Conflicts,
    menu: { group: 'shift', icon: Split, label: 'conflicts.title' },
  },
  {
    path: '/out-of-service',
    component: lazy(() => import('./outages/page.tsx')),
    menu: { group: 'shift', icon: Wrench, label: 'outages.title' },
  },
  {
    path: '/trends',
    component: lazy(() => import('./trends/trends.tsx')),
    menu: { group: 'records', icon: ChartLine, label: 'trends.title' },
  },
  {
    path: '/reports',
    component: lazy(() => import('./records/reports.tsx')),
    menu: { group: 'records', icon: FileChartColumn, label: 'records.reports' },
  },
  {
    path: '/audit',
    component: lazy(() => import('./records/trail.tsx')),
    menu: { group: 'records', icon: ScrollText, label: 'records.trail' },
  },
  {
    path: '/rejected',
    component: Rejected,
    menu: { group: 'records', icon: Ban, label: 'rejected.title' },
  },
  {
    path: '/schedules',
    component: lazy(() => import('./schedules/list.tsx')),
    menu: { group: 'setup', icon: CalendarClock, label: 'term.schedules' },
  },
  { path: '/schedules/new', component: ScheduleEditor, role: 'supervisor' },
  { path: '/schedules/:scheduleId', component: ScheduleEditor, role: 'supervisor' },
  {
    path: '/checklists',
    component: lazy(() => import('./checklists/list-page.tsx')),
    menu: { group: 'setup', icon: ClipboardList, label: 'term.checklists' },
  },
  {
    path: '/checklists/import',
    component: lazy(() => import('./import/page.tsx')),
    role: 'supervisor',
  },
  {
    path: '/checklists/:checklistId',
    component: lazy(() => import('./checklists/checklist-page.tsx')),
  },
  {
    path: '/checklists/:checklistId/edit',
    component: lazy(() => import('./checklists/editor/page.tsx')),
    role: 'supervisor',
  },
  {
    path: '/checklists/:checklistId/tags',
    component: lazy(() => import('./checklists/tags-page.tsx')),
  },
  {
    path: '/equipment',
    component: lazy(() => import('./register/equipment-page.tsx')),
    menu: { group: 'setup', icon: Factory, label: 'register.title' },
  },
  { path: '/equipment/tags', component: lazy(() => import('./register/tags-page.tsx')) },
  {
    path: '/equipment/import',
    component: lazy(() => import('./import/register-page.tsx')),
    role: 'supervisor',
  },
  { path: '/equipment/types', component: lazy(() => import('./equipment-types/type-page.tsx')) },
  { path: '/equipment/:entryId', component: lazy(() => import('./register/machine-page.tsx')) },
  {
    path: '/documents',
    component: lazy(() => import('./documents/documents-page.tsx')),
    menu: { group: 'setup', icon: FileText, label: 'checklist.field.documents' },
  },
  {
    path: '/operators/import',
    component: lazy(() => import('./operators/import-page.tsx')),
    role: 'supervisor',
  },
  {
    path: '/operators',
    component: Operators,
    menu: { group: 'setup', icon: Users, label: 'operators.title' },
  },
  {
    path: '/tablets',
    component: Tablets,
    menu: { group: 'setup', icon: Tablet, label: 'tablets.title' },
  },
  {
    path: '/alerts',
    component: lazy(() => import('./alerts/alerts-page.tsx')),
    role: 'admin',
    menu: { group: 'setup', icon: Bell, label: 'channels.title' },
  },
  {
    path: '/people',
    component: Members,
    role: 'admin',
    menu: { group: 'setup', icon: Users, label: 'members.title' },
  },
  {
    path: '/api-tokens',
    component: ApiTokens,
    role: 'admin',
    menu: { group: 'setup', icon: KeyRound, label: 'tokens.title' },
  },
  {
    path: '/server',
    component: lazy(() => import('./storage/server-page.tsx')),
    role: 'admin',
    menu: { group: 'setup', icon: HardDrive, label: 'storage.title' },
  },
  {
    path: '/settings',
    component: SiteSettings,
    role: 'admin',
    menu: { group: 'setup', icon: Settings, label: 'site.settings' },
  },
  {
    path: '/my-password',
    component: ChangePassword,
    menu: { group: 'account', icon: LockKeyhole, label: 'account.myPassword' },
  },
];
