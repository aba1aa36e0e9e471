import { type ReactNode, useState } from 'react';
import { Link, useLocation, useParams, useSearchParams } from 'wouter';
import { type Checklist, listChecklists } from '../../../shared/checklists/api.ts';
import { offeredRepeat, offerIn } from '../../../shared/import/schedules/offer.ts';
import { listSchedules, putSchedule } from '../../../shared/schedules/api.ts';
import { dateAt } from '../../../shared/schedules/recurrence.ts';
import { defaultName } from '../../../shared/schedules/repeat-text.ts';
import {
  fitted,
  planSchema,
  type Repeat,
  type Schedule,
  USUAL_GRACE_MINUTES,
} from '../../../shared/schedules/schedule.ts';
import { Input, Select } from '../../ui/field.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useSite } from '../api.ts';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { TitleOptions } from '../shell/options.tsx';
import { UnreachedIfSaved } from '../windows/unreached-if-saved.tsx';
import { CrewField } from './crew-field.tsx';
import { type Draft, draftOf, faultOf, repeatOf } from './draft.ts';
import { Preview } from './preview.tsx';
import { RepeatFields } from './repeat-fields.tsx';
import { WindowFields } from './window-fields.tsx';
import './schedules.css';

interface EditorProps {
  checklists: Checklist[];
  schedule: Schedule | undefined;
}

function useFirstDraft({ checklists, schedule }: EditorProps): () => Draft {
  const t = useWords();
  const [query] = useSearchParams();
  const { timeZone } = useSite();
  return () => {
    const date = dateAt(Date.now(), timeZone);
    const today = date.toString();
    const shifts = [
      { name: t('repeat.dayShift'), from: '08:00', to: '20:00' },
      { name: t('repeat.nightShift'), from: '20:00', to: '08:00' },
    ];
    if (schedule) {
      const { plan, checklistId } = schedule;
      const name = plan.name === defaultName(t, plan.repeat) ? '' : plan.name;
      return { ...plan, name, checklistId, repeat: draftOf(plan.repeat, shifts, today) };
    }
    const usual: Repeat = { kind: 'hours', everyHours: 4, time: '00:00' };
    const repeat = offeredRepeat(offerIn(query), date) ?? usual;
    const checklist = checklists.find(({ id }) => id === query.get('checklist')) ?? checklists[0];
    return {
      name: '',
      checklistId: checklist?.id ?? '',
      repeat: draftOf(repeat, shifts, today),
      graceMinutes: USUAL_GRACE_MINUTES,
    };
  };
}

function PlanForm({ checklists, schedule }: EditorProps): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const save = useAction(putSchedule);
  // Fixed when the form opens, so that a retry adds nothing and a colleague's change is noticed.
  const [base] = useState(
    () => schedule ?? { id: crypto.randomUUID(), version: 0, status: 'active' as const },
  );
  const [draft, setDraft] = useState(useFirstDraft({ checklists, schedule }));
  const change = (part: Partial<Draft>): void => setDraft({ ...draft, ...part });

  const { checklistId, repeat, graceMinutes = 0, ...rest } = draft;
  const fallbackName = defaultName(t, repeatOf(repeat));
  const plan = fitted({
    ...rest,
    name: draft.name.trim() || fallbackName,
    repeat: repeatOf(repeat),
    graceMinutes,
    crew: draft.crew?.trim() || undefined,
  });
  const fault = faultOf(repeat);
  const isWhole = planSchema.safeParse(plan).success;

  function submit(): void {
    if (fault) return;
    const body = { basedOn: base.version, status: base.status, checklistId, plan };
    save.mutate(
      { params: { scheduleId: base.id }, body },
      { onSuccess: () => navigate('/schedules') },
    );
  }

  return (
    <div className="schedule-editor">
      <div className="card">
        <Form change={save} onSubmit={submit} onCancel={() => navigate('/schedules')}>
          <Select
            label={t('term.checklist')}
            disabled={schedule !== undefined}
            value={checklistId}
            onChange={({ target }) => change({ checklistId: target.value })}
          >
            <TitleOptions of={checklists} />
          </Select>
          <Input
            label={t('term.name')}
            maxLength={100}
            placeholder={fallbackName}
            value={draft.name}
            onChange={({ target }) => change({ name: target.value })}
          />
          <RepeatFields
            draft={repeat}
            change={(part) => change({ repeat: { ...repeat, ...part } })}
          />
          <WindowFields {...{ plan, draft, change }} />
          <CrewField crew={draft.crew} onChange={(crew) => change({ crew })} />
          {isWhole && (
            <UnreachedIfSaved checklistId={checklistId} change={{ scheduleId: base.id, plan }} />
          )}
          {fault && (
            <Notice tone="alarm">{t(`repeat.fault.${fault.fault}`, { text: fault.text })}</Notice>
          )}
        </Form>
      </div>
      <section className="card stack" aria-label={t('schedules.preview')}>
        <h2>{t('schedules.preview')}</h2>
        {isWhole ? (
          <Preview plan={plan} earlier={schedule?.revisions ?? []} />
        ) : (
          <p className="muted">{t('schedules.fillIn')}</p>
        )}
      </section>
    </div>
  );
}

export default function Editor(): ReactNode {
  const t = useWords();
  const { scheduleId } = useParams<{ scheduleId?: string }>();
  const checklists = useApi(listChecklists);
  const schedules = useApi(listSchedules);
  const schedule = schedules.data?.find(({ id }) => id === scheduleId);

  function content(all: Checklist[]): ReactNode {
    const offered = all.filter(({ id, retired }) => !retired || id === schedule?.checklistId);
    if (scheduleId && !schedule) return <Empty title={t('schedules.gone')} />;
    if (offered.length > 0)
      return <PlanForm key={scheduleId} checklists={offered} schedule={schedule} />;
    return (
      <Empty title={t('schedules.noChecklist')}>
        <Link href="/checklists">{t('schedules.noChecklistHint')}</Link>
      </Empty>
    );
  }

  // What was fetched for another page may lack a checklist that has only just been published.
  const fresh = checklists.isFetchedAfterMount && schedules.isFetchedAfterMount;
  const data = fresh && schedules.data ? checklists.data : undefined;
  return (
    <>
      <Heading
        title={t(scheduleId ? 'schedules.editTitle' : 'schedules.add')}
        lead={t('schedules.lead', { zone: useSite().timeZone })}
      />
      <Loaded query={{ data, error: checklists.error ?? schedules.error }}>{content}</Loaded>
    </>
  );
}
