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
import { useAction, useApi, useMay, useSite } from '../api.ts';
import { FormDialog } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Listed } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { ComingRounds } from '../windows/coming-rounds.tsx';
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

function Actions({ schedule: { id, checklistId, version, status, plan } }: RowProps): ReactNode {
  const t = useWords();
  const save = useAction(putSchedule);
  const [ending, setEnding] = useState(false);
  const set = (next: ScheduleStatus): void =>
    save.mutate({
      params: { scheduleId: id },
      body: { basedOn: version, checklistId, plan, status: next },
    });
  if (status === 'ended') return null;
  return (
    <div className="row">
      <LinkButton href={`/schedules/${id}`}>{t('common.edit')}</LinkButton>
      <Button
        disabled={save.isPending}
        onClick={() => set(status === 'active' ? 'paused' : 'active')}
      >
        {t(status === 'active' ? 'schedules.pause' : 'schedules.resume')}
      </Button>
      <Button onClick={() => setEnding(true)}>{t('schedules.end')}</Button>
      {ending ? (
        <FormDialog
          title={t('schedules.endTitle', { name: plan.name })}
          submitLabel={t('schedules.end')}
          danger
          change={save}
          onSubmit={() => set('ended')}
          onClose={() => setEnding(false)}
        >
          <p>{t('schedules.endHint')}</p>
          <UnreachedIfSaved checklistId={checklistId} change={{ scheduleId: id }} />
        </FormDialog>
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
              <td className="schedule-actions">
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
