import { useState } from 'react';
import { DAY_MS } from '../../../../shared/time.ts';
import { getCalendar } from '../../../../shared/windows/api.ts';
import type { WindowView } from '../../../../shared/windows/window.ts';
import { useApi } from '../../api.ts';

/** Longer than any window stays open. */
const LOOK_BACK_MS = 35 * DAY_MS;

/** A checklist's windows that have opened and have no finished round, the latest first. */
export function useUnfinishedWindows(checklistId: string): WindowView[] {
  const [query] = useState(() => {
    const toMs = (Math.floor(Date.now() / DAY_MS) + 2) * DAY_MS;
    return { fromMs: toMs - LOOK_BACK_MS, toMs };
  });
  const windows = useApi(getCalendar, { query }, { still: true }).data?.windows ?? [];
  return windows
    .filter(
      (each) =>
        each.checklistId === checklistId && each.state !== 'upcoming' && !each.round?.finished,
    )
    .reverse();
}

export function isOpenAt({ opensAtMs, closesAtMs }: WindowView, atMs: number): boolean {
  return opensAtMs <= atMs && atMs < closesAtMs;
}
