import { wordIn } from '../../../shared/handover/finding-line.ts';
import type { Sheet } from '../../../shared/handover/handover.ts';
import { clip } from '../../../shared/handover/line.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewFindings } from '../findings/view.ts';
import { viewHandovers } from './view.ts';

type ClosedLine = NonNullable<Sheet['closed']>['items'][number];

/** Newest first. An earlier close that arrived too late for the last sheet goes on this one. */
export function closedLines(mirror: Mirror, sinceMs: number): ClosedLine[] {
  const { byId, named } = viewFindings(mirror);
  const lastSheet = viewHandovers(mirror).last?.sheet;
  const shownBefore = new Set(lastSheet?.closed?.items.map(({ id }) => named(id)?.id));
  return [...byId.values()]
    .flatMap(({ id, title, closed }) => {
      if (!closed) return [];
      const atMs = trustedTimeMs(closed.stamp);
      const isLate = closed.stamp.receivedAtMs >= sinceMs && !shownBefore.has(id);
      return atMs >= sinceMs || isLate ? { id, title: clip(title), atMs, ...wordIn(closed) } : [];
    })
    .sort((a, b) => b.atMs - a.atMs);
}
