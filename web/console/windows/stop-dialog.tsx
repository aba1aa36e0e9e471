import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Cancelled } from '../../../shared/rounds/skips.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import { getCalendar } from '../../../shared/windows/api.ts';
import { cancelling, isCancellable } from '../../../shared/windows/cancel.ts';
import { nowMs } from '../../ui/clock.ts';
import { Tick } from '../../ui/field.tsx';
import { useTimeText } from '../../ui/time.ts';
import { windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useLatestVersion } from '../checklists/queries.ts';
import { useRequests } from '../requests.ts';
import { FormDialog, type FormDialogProps } from '../shell/form.tsx';

interface StopDialogProps extends Omit<FormDialogProps, 'change' | 'onSubmit'> {
  checklistId: string;
  /** Without it, all of the checklist's schedules stop. */
  scheduleId?: string;
  cancelled: Cancelled;
  stop(): Promise<unknown>;
}

/** Confirms a change after which no more windows open, and offers to cancel those that are open. */
export function StopDialog(props: StopDialogProps): ReactNode {
  const { checklistId, scheduleId, cancelled, stop, children, ...dialog } = props;
  const t = useWords();
  const { dateTime } = useTimeText();
  const [fromMs] = useState(() => Math.round(nowMs()));
  const calendar = useApi(getCalendar, { query: { fromMs, toMs: fromMs + 1 } });
  const schedules = useApi(listSchedules, {}, { still: true });
  const checklist = useLatestVersion(checklistId);
  const needed = [calendar, schedules, checklist];
  const open = [...(calendar.data?.stillOpen ?? []), ...(calendar.data?.windows ?? [])]
    .filter((each) => each.checklistId === checklistId)
    .filter((each) => (scheduleId ?? each.scheduleId) === each.scheduleId)
    .filter(isCancellable);

  const why = { cancelled, reason: t(`window.cancelled.${cancelled}`) };
  const requests = useRequests();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(roundIds: unknown[]) {
      const skips = open
        .filter(({ roundId }) => roundIds.includes(roundId))
        .flatMap((window) =>
          checklist.data ? cancelling(window, checklist.data, schedules.data ?? [], why) : [],
        );
      // The skips go first, since the stop takes this dialog off the page, and any failure with it.
      if (skips.length > 0) await requests.mutateAsync(skips);
      await stop();
    },
    onSuccess: dialog.onClose,
  });
  const change = {
    isPending: isPending || needed.some(({ data }) => !data),
    error: error ?? needed.find((each) => each.error)?.error,
  };
  return (
    <FormDialog {...dialog} change={change} onSubmit={(_, all) => mutate(all.getAll('cancel'))}>
      {children}
      {open.map((window) => (
        <Tick
          key={window.roundId}
          name="cancel"
          value={window.roundId}
          defaultChecked
          label={t('schedules.cancelWindow', {
            name: windowName(window),
            time: dateTime(window.dueAtMs),
          })}
        />
      ))}
      {open.length > 0 && <p className="muted small">{t('schedules.cancelHint')}</p>}
    </FormDialog>
  );
}
