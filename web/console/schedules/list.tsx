import { Archive, CircleStop, Pause, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Checklist, listChecklists } from '../../../shared/checklists/api.ts';
import { byName } from '../../../shared/names.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { repeatText } from '../../../shared/schedules/repeat-text.ts';
import type { Schedule, ScheduleStatus } from '../../../shared/schedules/schedule.ts';
import { nextWindows } from '../../../shared/windows/windows.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { type Input, useAction, useApi, useMay, useSite } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Failure, Listed } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { ComingRounds } from '../windows/coming-rounds.tsx';
import { StillCancelled } from '../windows/still-cancelled.tsx';
import { StopDialog } from '../windows/stop-dialog.tsx';
import { UnreachedNotices } from '../windows/unreached.tsx';
import { UnreachedIfSaved } from '../windows/unreached-if-saved.tsx';
import './schedules.css';

interface RowProps {
  schedule: Schedule;
  checklist: Checklist | undefined;
}

function Next({ schedule, checklist }: RowProps): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const nowMs = useNow();
  if (schedule.status === 'ended') return <Badge icon={CircleStop}>{t('schedules.ended')}</Badge>;
  if (checklist?.retired)
    return (
      <Badge tone="warn" icon={Archive}>
        {t('schedules.retired')}
      </Badge>
    );
  if (schedule.status === 'paused')
    return (
      <Badge tone="warn" icon={Pause}>
        {t('schedules.paused')}
      </Badge>
    );
  const [next] = nextWindows(schedule, nowMs, 1);
  return next && dateTime(next.opensAtMs);
}

const STOPS = {
  paused: { label: 'schedules.pause', title: 'schedules.pauseTitle', hint: 'schedules.pauseHint' },
  ended: { label: 'schedules.end', title: 'schedules.endTitle', hint: 'schedules.endHint' },
} as const;

function Actions({ schedule: { id, checklistId, version, status, plan } }: RowProps): ReactNode {
  const t = useWords();
  const save = useAction(putSchedule);
  const [stop, setStop] = useState<keyof typeof STOPS>();
  const inputFor = (next: ScheduleStatus): Input<typeof putSchedule> => ({
    params: { scheduleId: id },
    body: { basedOn: version, checklistId, plan, status: next },
  });
  if (status === 'ended') return null;
  return (
    <div className="row">
      <LinkButton href={`/schedules/${id}`}>{t('common.edit')}</LinkButton>
      <Button
        disabled={save.isPending}
        onClick={() => (status === 'active' ? setStop('paused') : save.mutate(inputFor('active')))}
      >
        {t(status === 'active' ? 'schedules.pause' : 'schedules.resume')}
      </Button>
      <Button onClick={() => setStop('ended')}>{t('schedules.end')}</Button>
      {stop ? (
        <StopDialog
          title={t(STOPS[stop].title, { name: plan.name })}
          submitLabel={t(STOPS[stop].label)}
          danger={stop === 'ended'}
          checklistId={checklistId}
          scheduleId={id}
          cancelled={stop}
          stop={() => save.mutateAsync(inputFor(stop))}
          onClose={() => setStop(undefined)}
        >
          <p>{t(STOPS[stop].hint)}</p>
          {stop === 'ended' && (
            <UnreachedIfSaved checklistId={checklistId} change={{ scheduleId: id }} />
          )}
        </StopDialog>
      ) : (
        <Failure error={save.error} />
      )}
    </div>
  );
}

function ScheduleTable({ schedules }: { schedules: Schedule[] }): ReactNode {
  const t = useWords();
  const mayEdit = useMay('supervisor');
  const checklists = useApi(listChecklists).data;
  const endedLast = schedules.toSorted(
    (a, b) => Number(a.status === 'ended') - Number(b.status === 'ended') || byName(a.plan, b.plan),
  );
  return (
    <Table columns={['term.name', 'schedules.repeats', 'schedules.nextWindow']} actions>
      {endedLast.map((schedule) => {
        const checklist = checklists?.find(({ id }) => id === schedule.checklistId);
        return (
          <tr key={schedule.id}>
            <td>
              <strong>{schedule.plan.name}</strong>
              <div className="muted small">
                {[checklist?.title, schedule.plan.crew].filter(Boolean).join(' · ')}
              </div>
            </td>
            <td>{repeatText(t, schedule.plan.repeat)}</td>
            <td className="schedule-next">
              <Next {...{ schedule, checklist }} />
            </td>
            {mayEdit && (
              <td className="schedule-actions actions-cell">
                <Actions {...{ schedule, checklist }} />
              </td>
            )}
          </tr>
        );
      })}
    </Table>
  );
}

export default function ScheduleList(): ReactNode {
  const t = useWords();
  return (
    <>
      <Heading title={t('term.schedules')} lead={t('schedules.lead', { zone: useSite().timeZone })}>
        {useMay('supervisor') && (
          <LinkButton href="/schedules/new" look="primary" icon={Plus}>
            {t('schedules.add')}
          </LinkButton>
        )}
      </Heading>
      <UnreachedNotices />
      <StillCancelled />
      <Listed
        query={useApi(listSchedules)}
        empty={<Empty title={t('schedules.none')}>{t('schedules.noneHint')}</Empty>}
      >
        {(schedules) => <ScheduleTable schedules={schedules} />}
      </Listed>
      <ComingRounds all />
    </>
  );
}
