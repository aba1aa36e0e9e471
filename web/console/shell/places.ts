import {
  ClipboardCheck,
  Factory,
  FileChartColumn,
  Flag,
  Inbox,
  type LucideIcon,
  NotebookPen,
  Settings,
} from 'lucide-react';
import { type ComponentType, createContext } from 'react';
import type { Role } from '../../../shared/api/endpoint.ts';
import type { Label } from '../../../shared/words/words.ts';

/** The menu, in order. A phone's bar has room for those that are not `folded` under More. */
export const PLACES = [
  { id: 'inbox', path: '/', icon: Inbox, label: 'menu.inbox' },
  { id: 'rounds', path: '/rounds', icon: ClipboardCheck, label: 'term.rounds' },
  { id: 'findings', path: '/findings', icon: Flag, label: 'term.findings' },
  { id: 'equipment', path: '/equipment', icon: Factory, label: 'register.title' },
  { id: 'logbook', path: '/logbook', icon: NotebookPen, label: 'logbook.title', folded: true },
  {
    id: 'reports',
    path: '/reports',
    icon: FileChartColumn,
    label: 'records.reports',
    folded: true,
  },
  { id: 'setUp', path: '/set-up', icon: Settings, label: 'menu.setUp', folded: true },
] as const;

/** A page of the console. Its path, and every link on it, is below /console/sites/{siteId}. */
export interface ConsolePage {
  path: string;
  component: ComponentType;
  /** The least role that may open it; by default any. */
  role?: Role;
  /** What the menu marks while it is open. */
  place?: (typeof PLACES)[number]['id'] | 'account';
  /** Its name among the tabs of its place. */
  tab?: Label;
  /** Its tab takes no room until the site has one of these. */
  needs?: 'tasks';
  /** Its line on the Set-up page, or in the account menu. */
  entry?: { icon: LucideIcon; label: Label; about?: Label };
}

/** The pages that this person's role may open at this site. */
export const AllowedPages = createContext<ConsolePage[]>([]);
