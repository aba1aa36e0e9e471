import { type ReactNode, useState } from 'react';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import { getCalendar } from '../../../shared/windows/api.ts';
import { nowMs } from '../../ui/clock.ts';
import { useTimeText } from '../../ui/time.ts';
import { windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { SkipNotice } from '../rounds/skip-notice.tsx';

/** A schedule that runs again leaves its open window cancelled, until somebody undoes that. */
export function StillCancelled(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [fromMs] = useState(() => Math.round(nowMs()));
  const { data: calendar } = useApi(getCalendar, { query: { fromMs, toMs: fromMs + 1 } });
  const { data: schedules } = useApi(listSchedules);
  const { data: checklists } = useApi(listChecklists);
  return [...(calendar?.stillOpen ?? []), ...(calendar?.windows ?? [])].map((window) => {
    const { roundId, round, scheduleId, checklistId, dueAtMs } = window;
    const isRunning =
      schedules?.some(({ id, status }) => id === scheduleId && status === 'active') &&
      checklists?.some(({ id, retired }) => id === checklistId && !retired);
    if (!isRunning || !round?.skipped?.cancelled) return null;
    return (
      <SkipNotice key={roundId} round={round}>
        {t('schedules.stillCancelled', { name: windowName(window), time: dateTime(dueAtMs) })}
      </SkipNotice>
    );
  });
}
