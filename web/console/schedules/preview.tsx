import type { ReactNode } from 'react';
import type { Plan, Revision } from '../../../shared/schedules/schedule.ts';
import { nextWindows } from '../../../shared/windows/windows.ts';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useTimeBeside } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';

interface PreviewProps {
  plan: Plan;
  earlier: Revision[];
  count?: number;
}

/** The windows that saving now would give, from the same rules as the server's. */
export function Preview({ plan, earlier, count = 8 }: PreviewProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const beside = useTimeBeside();
  const nowMs = useNow();
  const revisions = [
    ...earlier.map((revision) => ({ ...revision, untilMs: revision.untilMs ?? nowMs })),
    { ...plan, timeZone: useSite().timeZone, fromMs: nowMs },
  ];
  const windows = nextWindows({ id: '', checklistId: '', revisions }, nowMs, count, true);
  return (
    <table>
      <thead>
        <tr>
          <th>{t('schedules.opens')}</th>
          <th>{t('schedules.due')}</th>
          <th>{t('schedules.closes')}</th>
        </tr>
      </thead>
      <tbody>
        {windows.map(({ opensAtMs, dueAtMs, closesAtMs, shift }) => (
          <tr key={opensAtMs}>
            <td>
              {dateTime(opensAtMs)}
              <div className="muted small">
                {[shift, opensAtMs <= nowMs && t('schedules.openNow')].filter(Boolean).join(' · ')}
              </div>
            </td>
            <td>{beside(dueAtMs, opensAtMs)}</td>
            <td>{beside(closesAtMs, opensAtMs)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
