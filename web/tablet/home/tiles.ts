import {
  ArrowLeftRight,
  Cog,
  FileText,
  Flag,
  type LucideIcon,
  NotebookPen,
  Package,
  Send,
} from 'lucide-react';
import type { ComponentType } from 'react';
import type { Label } from '../../../shared/words/words.ts';
import { viewTasks } from '../../tasks/view-tasks.ts';
import type { Mirror } from '../../view/mirror.ts';
import HeldSummary from '../documents/held-summary.tsx';
import { FindingsSummary } from '../findings/summary.tsx';
import { HandoverSummary } from '../handover/summary.tsx';
import { LogbookSummary } from '../logbook/tile.tsx';
import { OutboxSummary } from '../outbox/tile.tsx';
import { TasksSummary } from '../tasks/tile.tsx';

/** A way from the home screen to another. `Summary` says in a few words what waits there. */
export interface HomeTile {
  path: string;
  icon: LucideIcon;
  label: Label;
  Summary?: ComponentType;
  /** By default, always. */
  isShown?(mirror: Mirror): boolean;
}

export const TILES: HomeTile[] = [
  { path: '/logbook', icon: NotebookPen, label: 'logbook.title', Summary: LogbookSummary },
  {
    path: '/findings',
    icon: Flag,
    label: 'term.findings',
    Summary: FindingsSummary,
  },
  { path: '/equipment', icon: Cog, label: 'machine.title' },
  {
    path: '/tasks',
    icon: Package,
    label: 'term.tasks',
    Summary: TasksSummary,
    isShown: (mirror) => viewTasks(mirror).length > 0,
  },
  {
    path: '/handover',
    icon: ArrowLeftRight,
    label: 'handover.title',
    Summary: HandoverSummary,
  },
  {
    path: '/documents',
    icon: FileText,
    label: 'checklist.field.documents',
    Summary: HeldSummary,
    isShown: (mirror) => mirror.rows('document').some(({ removed }) => !removed),
  },
  { path: '/outbox', icon: Send, label: 'outbox.title', Summary: OutboxSummary },
];
