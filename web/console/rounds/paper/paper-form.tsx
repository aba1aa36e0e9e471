import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { type Answer, seenOf } from '../../../../shared/answers/answer.ts';
import { versionsIn } from '../../../../shared/answers/as-answered.ts';
import type { RoundRef, WindowRef } from '../../../../shared/answers/round-ref.ts';
import type { Worked } from '../../../../shared/calculations/work-out.ts';
import { type ChecklistVersion, checksOf } from '../../../../shared/checklists/checklist.ts';
import { dependentsOf, isCalculated } from '../../../../shared/checklists/formulas/links.ts';
import type { RoundRecord } from '../../../../shared/rounds/api.ts';
import { readTyped } from '../../../../shared/rounds/paper.ts';
import type { Paper } from '../../../../shared/sync/stamp.ts';
import { Tick } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useTimeText } from '../../../ui/time.ts';
import { useWords } from '../../../ui/words.ts';
import { useSite } from '../../api.ts';
import { DRAFT_PREFIX } from '../../drafts.ts';
import { type DatedIntent, useRequests } from '../../requests.ts';
import { type Fields, Form } from '../../shell/form.tsx';
import { keepStored, readStored } from '../../stored.ts';
import { ReasonInput } from '../reason-input.tsx';
import { replacementIn } from '../replacement.tsx';
import { useTerms } from '../use-terms.ts';
import { localTimeMs, ObservedFields } from './observed-fields.tsx';
import { isOpenAt, useUnfinishedWindows } from './open-windows.ts';
import { noteField, TypedRow } from './typed-row.tsx';
import { WorkedRow, workOutTyped } from './worked-row.tsx';

/** What has been typed from one paper, by field name, and the id of the round it would begin. */
interface Draft {
  newRoundId: string;
  fields: Record<string, string>;
}

/** Hundreds of typed answers outlive a reload, or a session that ends meanwhile. */
function readDraft(key: string): Draft {
  return readStored<Draft>(sessionStorage, key) ?? { newRoundId: crypto.randomUUID(), fields: {} };
}

/** Enter moves on, past the notes, and never saves a half-typed round. */
function moveOn(event: KeyboardEvent<HTMLElement>): void {
  const { key, target, currentTarget, nativeEvent } = event;
  if (key !== 'Enter' || nativeEvent.isComposing || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  if (!target.reportValidity()) return;
  const next = [...currentTarget.querySelectorAll<HTMLElement>('[data-stop], [type=submit]')].find(
    (stop) => target.compareDocumentPosition(stop) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  next?.focus();
  next?.scrollIntoView({ block: 'center' });
}

/** Dated when they were observed, which puts the round where it belongs in time. */
function confirmsOf(
  checklist: ChecklistVersion,
  round: RoundRef,
  answers: Map<string, Answer>,
  paper: Paper,
  field: Fields,
): DatedIntent[] {
  const reason = field('reason').trim() || undefined;
  return checksOf(checklist).flatMap((check) => {
    const given = readTyped(check, field(check.id));
    if ('fault' in given || given.value === null) return [];
    const answer = answers.get(check.id);
    // Paper replaces only a withdrawn answer. If it disagrees with any other, that is a conflict.
    const seen = answer?.value === null ? seenOf({ ...answer, conflicts: [] }) : [];
    const note = field(noteField(check.id)).trim() || undefined;
    const replaced = replacementIn(field, check.id, given.value);
    const body = { round, checkId: check.id, seen, ...given, replaced, note, reason, paper };
    return [{ kind: 'confirm' as const, body, createdAtMs: paper.observedAtMs }];
  });
}

interface PaperFormProps {
  checklist: ChecklistVersion;
  /** Without one, it makes a new round. */
  roundId?: string;
  window?: WindowRef;
  /** What the server has of that round. */
  record?: RoundRecord;
}

export function PaperForm({ checklist, roundId, window, record }: PaperFormProps): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const [, navigate] = useLocation();
  const requests = useRequests();
  const termsFor = useTerms();
  const { dateTime } = useTimeText();
  const draftKey = `${DRAFT_PREFIX.paper}${checklist.id}/${roundId ?? 'new'}`;
  const [draft] = useState(() => readDraft(draftKey));
  // As they were when typing began. One that arrives later and disagrees becomes a conflict.
  const [answers] = useState(() => new Map(record?.answers.map((each) => [each.checkId, each])));
  const [nothingTyped, setNothingTyped] = useState(false);
  const [observedAt, setObservedAt] = useState(draft.fields.observedAt ?? '');
  const atMs = localTimeMs(observedAt, timeZone) ?? NaN;
  // A round done while a window was open goes into that window, unless the typist unticks it.
  const holding = useUnfinishedWindows(checklist.id).find(
    (each) => !roundId && isOpenAt(each, atMs),
  );
  const firstOpen = checksOf(checklist).findIndex(
    (check) => !isCalculated(check) && (answers.get(check.id)?.value ?? null) === null,
  );
  const numbers = new Map(checksOf(checklist).map(({ id }, index) => [id, index + 1]));
  const versionOf = versionsIn({ checklists: [checklist, ...(record?.checklists ?? [])] });
  const workOut = (): Map<string, Worked> =>
    workOutTyped(checklist, draft.fields, answers, versionOf);
  const [derived, setDerived] = useState(workOut);
  const finished = record?.round.finished !== undefined;

  function submit(field: Fields): void {
    const { id: checklistId, version: checklistVersion, digest: checklistDigest } = checklist;
    const into = field('intoWindow') ? holding : undefined;
    const id = into?.roundId ?? roundId ?? draft.newRoundId;
    const itsWindow = into ? { scheduleId: into.scheduleId, opensAtMs: into.opensAtMs } : window;
    const terms = termsFor?.(itsWindow, record?.round ?? into?.round);
    const round = { id, checklistId, checklistVersion, checklistDigest, window: itsWindow, terms };
    const paper = { observedBy: field('observedBy').trim(), observedAtMs: atMs };
    const confirms = confirmsOf(checklist, round, answers, paper, field);
    const empty = confirms.length === 0 && answers.size === 0;
    setNothingTyped(empty);
    if (empty) return;
    const body = { round, finishes: field('finishes') !== '', paper };
    requests.mutate([...confirms, { kind: 'sign', body, createdAtMs: atMs }], {
      onSuccess() {
        sessionStorage.removeItem(draftKey);
        navigate(`/rounds/${id}`);
      },
    });
  }

  function keep({ name, value, type, checked }: HTMLInputElement): void {
    draft.fields[name] = type === 'checkbox' && !checked ? '' : value;
    keepStored(sessionStorage, draftKey, draft);
    if (dependentsOf(checklist, name).length > 0) setDerived(workOut());
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the fields inside it.
    <div onKeyDown={moveOn} onInput={({ target }) => keep(target as HTMLInputElement)}>
      <Form
        submitLabel={t('paper.save')}
        change={{ error: requests.error, isPending: requests.isPending || !termsFor }}
        onSubmit={submit}
      >
        <div className="card tiles">
          <ObservedFields
            observedBy={draft.fields.observedBy}
            observedAt={observedAt}
            onTime={setObservedAt}
            opensAtMs={window?.opensAtMs}
          />
          {holding && (
            <Tick
              label={t('paper.intoWindow', {
                time: dateTime(holding.opensAtMs),
                name: holding.scheduleName,
              })}
              name="intoWindow"
              defaultChecked={draft.fields.intoWindow !== ''}
            />
          )}
          {finished && <ReasonInput finished />}
        </div>
        <p className="pinned small">{t('paper.keys')}</p>
        {checklist.sections.map((section) => (
          <section key={section.id} className="card stack">
            <h2>{section.title}</h2>
            <ol className="stack tight">
              {section.checks.map((check) => {
                const [number = 0, worked] = [numbers.get(check.id), derived.get(check.id)];
                if (worked?.check.kind === 'calculated')
                  return <WorkedRow key={check.id} {...{ number, worked }} />;
                return (
                  <TypedRow
                    key={check.id}
                    number={number}
                    check={worked && !worked.limitLack ? worked.resolved : check}
                    section={section}
                    existing={answers.get(check.id)?.value ?? null}
                    isStop={number > firstOpen}
                    fields={draft.fields}
                  />
                );
              })}
            </ol>
          </section>
        ))}
        {!finished && (
          <Tick
            label={t('paper.finishes')}
            name="finishes"
            defaultChecked={draft.fields.finishes !== ''}
          />
        )}
        {nothingTyped && <Notice tone="alarm">{t('paper.nothingTyped')}</Notice>}
      </Form>
    </div>
  );
}
