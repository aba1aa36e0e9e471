import { useState } from 'react';
import { DAY_MS } from '../../../../shared/time.ts';
import { getCalendar } from '../../../../shared/windows/api.ts';
import type { WindowView } from '../../../../shared/windows/window.ts';
import { useApi } from '../../api.ts';

/** Paper is typed in within this long of its window's closing. */
const LOOK_BACK_MS = 35 * DAY_MS;

/** A checklist's windows that have opened and have no finished round, the latest first. */
export function useUnfinishedWindows(checklistId: string): WindowView[] {
  const [query] = useState(() => {
    const toMs = (Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS;
    return { fromMs: toMs - LOOK_BACK_MS, toMs };
  });
  const { stillOpen = [], windows = [] } =
    useApi(getCalendar, { query }, { still: true }).data ?? {};
  return [...stillOpen, ...windows]
    .filter(
      (each) =>
        each.checklistId === checklistId && each.state !== 'upcoming' && !each.round?.finished,
    )
    .reverse();
}

export function isOpenAt({ opensAtMs, closesAtMs }: WindowView, atMs: number): boolean {
  return opensAtMs <= atMs && atMs < closesAtMs;
}
