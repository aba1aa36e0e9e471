import { ArrowLeftRight, Flag, type LucideIcon, Package, Send } from 'lucide-react';
import type { ComponentType } from 'react';
import { useFindingStrings } from '../../ui/findings/strings.ts';
import { FindingsSummary } from '../findings/summary.tsx';
import { HandoverSummary, useHeadlines } from '../handover/summary.tsx';
import { OutboxSummary, useOutboxTitle } from '../outbox/tile.tsx';
import { TasksSummary, useTileStrings } from '../tasks/tile.tsx';

/** A way from the home screen to another. `Summary` says in a few words what waits there. */
export interface HomeTile {
  path: string;
  icon: LucideIcon;
  useLabel(): string;
  Summary: ComponentType;
}

export const TILES: HomeTile[] = [
  {
    path: '/findings',
    icon: Flag,
    useLabel: () => useFindingStrings()('findings'),
    Summary: FindingsSummary,
  },
  {
    path: '/tasks',
    icon: Package,
    useLabel: () => useTileStrings()('tasks'),
    Summary: TasksSummary,
  },
  {
    path: '/handover',
    icon: ArrowLeftRight,
    useLabel: () => useHeadlines()('handover'),
    Summary: HandoverSummary,
  },
  { path: '/outbox', icon: Send, useLabel: useOutboxTitle, Summary: OutboxSummary },
];
