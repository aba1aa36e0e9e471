import { Download, Pencil } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation } from 'wouter';
import type { Checklist } from '../../../shared/checklists/api.ts';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { draftFaults } from '../../../shared/checklists/draft-faults.ts';
import { isSameKept, keptOf, savedMappingOf } from '../../../shared/import/again/keep.ts';
import { mendsOf } from '../../../shared/import/again/mends.ts';
import type { Reading } from '../../../shared/import/again/next-import.ts';
import { mappingFileText } from '../../../shared/import/again/saved-mapping.ts';
import type { Settlements } from '../../../shared/import/draft/draft.ts';
import { publishTogether } from '../../../shared/import/equipment/api.ts';
import { toldApart } from '../../../shared/names.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import { runningSchedules } from '../../../shared/schedules/schedule.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useSite } from '../api.ts';
import { useDescribe } from '../checklists/describe.ts';
import { draftKey, keepDraft, readDraft } from '../checklists/drafts.ts';
import { faultText } from '../checklists/fault-text.ts';
import { PublishDialog } from '../checklists/publish-dialog.tsx';
import { publishedPath } from '../checklists/queries.ts';
import { QuietNotice } from '../checklists/quiet/quiet-notice.tsx';
import { useTitleTaken } from '../checklists/use-title-taken.ts';
import { FormDialog } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import { saveFile } from '../shell/save-file.ts';
import { doubtsIn } from './doubts.ts';
import { answersFromMends } from './mend-answers.ts';
import { OldValues } from './old-values.tsx';
import { TargetNotes } from './target-notes.tsx';
import type { OpenImport } from './use-kept-import.ts';
import type { Plan } from './use-plan.ts';

interface DestinationProps {
  open: OpenImport;
  reading: Reading;
  /** Undefined while the settlements give no valid checklist. */
  settled: ChecklistContent | undefined;
  plan: Plan;
  checklists: Checklist[];
  onReopen(open: OpenImport): void;
  onDone(): void;
  onAnswered(answers: Settlements): void;
}

/** Where an import goes: a new checklist, the next version of one, or the editor. */
export function Destination(props: DestinationProps): ReactNode {
  const { open, settled, plan, checklists, onReopen, onDone } = props;
  const { target, next, mending } = plan;
  const reading = useMemo(() => {
    const mended = mending.rows.flatMap((row) => row.mended ?? []);
    return { ...props.reading, mends: next && mendsOf(next.content, mended) };
  }, [props.reading, next, mending.rows]);
  const { draft } = reading;
  const t = useWords();
  const describe = useDescribe();
  const siteId = useSite().id;
  const [, navigate] = useLocation();
  const publish = useAction(publishTogether);
  const [freshId] = useState(() => crypto.randomUUID());
  const [typedTitle, setTypedTitle] = useState<string>();
  const [step, setStep] = useState<'publish' | 'replace-draft' | 'no-room'>();
  const checklistId = target?.id ?? freshId;
  const basedOn = plan.previous?.version ?? 0;
  const title = typedTitle ?? target?.title ?? draft.title;
  const isTaken = useTitleTaken(checklistId, title);
  const storageKey = draftKey(siteId, checklistId);

  const doubts = useMemo(() => doubtsIn(draft.questions, settled ?? draft), [draft, settled]);
  const content = useMemo(
    () => mending.content && { ...mending.content, title },
    [mending.content, title],
  );
  const [fault] = useMemo(() => (content ? draftFaults(content) : []), [content]);
  const isSame = plan.isSame && title === target?.title && mending.mends.length === 0;
  const needsKept = isSame || step === 'publish';
  const kept = useMemo(
    () => (next && needsKept ? keptOf(reading, next) : undefined),
    [reading, next, needsKept],
  );
  const hasNothingToSave = isSame && (!kept || isSameKept(kept, plan.previous?.kept));

  const { equipment, schedules } = next ?? {};
  const allSchedules = useApi(listSchedules).data ?? [];
  const isScheduled = runningSchedules(allSchedules, checklistId).length > 0;
  const { roundTimes = [], frequency } = draft.schedules || isScheduled ? {} : draft;
  // Even a new checklist can change the register, and join the points of others.
  const needsReview = !isSame && (target ?? equipment ?? schedules);

  function leave(path: string): void {
    onDone();
    navigate(path);
  }
  const toChecklist = (): void => leave(`/checklists/${checklistId}`);
  const onPublished = (version: ChecklistVersion): void =>
    version.version === basedOn
      ? toChecklist()
      : leave(publishedPath(version, { roundTimes, frequency }));

  function goOn(): void {
    if (hasNothingToSave) toChecklist();
    else if (!content || !next || needsReview) setStep('publish');
    else {
      const versions = [{ checklistId, basedOn, content, kept: kept ?? keptOf(reading, next) }];
      publish.mutate(
        { body: { versions } },
        { onSuccess: ([version]) => version && onPublished(version) },
      );
    }
  }

  function openEditor(): void {
    const found = {
      roundTimes,
      frequency,
      equipment,
      schedules,
      kept: next && keptOf(reading, next),
    };
    if (content && keepDraft(storageKey, { basedOn, content, ...found })) {
      leave(`/checklists/${checklistId}/edit`);
    } else setStep('no-room');
  }

  function download(): void {
    const text = mappingFileText(
      savedMappingOf({ ...reading, mends: { ...next?.mends, ...reading.mends } }),
    );
    saveFile(new Blob([text], { type: 'application/json' }), `${reading.fileTitle}.mapping.json`);
  }

  function answerByMends(): void {
    const byId = new Map(mending.rows.map(({ quiet, mended }) => [quiet.check.id, mended]));
    const { answers, used } = answersFromMends(draft.questions, reading.settlements, (id) =>
      byId.get(next?.ids.get(id) ?? id),
    );
    const spent = new Set(
      mending.rows.flatMap(({ mended, kept }) => (used.has(mended) ? [kept] : [])),
    );
    props.onAnswered(answers);
    mending.setMends(mending.mends.filter((mend) => !spent.has(mend)));
  }

  function goOnText(): string {
    if (isSame) return t(hasNothingToSave ? 'again.toChecklist' : 'again.save');
    return t(needsReview ? 'editor.review' : 'checklist.publish');
  }

  return (
    <div className="card stack">
      <div className="import-destination">
        <Input
          label={t('checklist.field.title')}
          maxLength={200}
          value={title}
          onChange={(event) => setTypedTitle(event.target.value)}
        />
        <Select
          label={t('import.target')}
          value={target?.id ?? ''}
          onChange={(event) => plan.setTargetId(event.target.value)}
        >
          <option value="">{t('import.asNew')}</option>
          {toldApart(checklists, 'title')
            .filter(({ id, retired }) => id !== freshId && (!retired || id === target?.id))
            .map(({ id, title, latestVersion }) => (
              <option key={id} value={id}>
                {t('import.asNext', { title, version: latestVersion + 1 })}
              </option>
            ))}
        </Select>
      </div>
      {!settled && <Notice tone="warn">{t('import.unsettled')}</Notice>}
      {fault && (
        <Notice tone="warn">{`${fault.id && `${fault.name}: `}${faultText(t, fault)}`}</Notice>
      )}
      {isTaken && <Notice tone="warn">{t('checklists.titleTaken', { title })}</Notice>}
      {step === 'no-room' && <Notice tone="alarm">{t('import.noRoom')}</Notice>}
      {isSame && <Notice>{t('again.same', { version: basedOn })}</Notice>}
      <TargetNotes {...{ open, plan, isScheduled, onReopen }} />
      <OldValues plan={plan} />
      <QuietNotice {...{ mending, doubts }} onClosed={answerByMends} />
      <Failure error={publish.error ?? plan.error} />
      <div className="row">
        <div className="stack tight grow">
          <strong>{describe.size(content ?? settled ?? draft)}</strong>
          {schedules && (
            <span className="muted small">
              {t('common.labelled', {
                label: t('term.schedules'),
                text: t.list(schedules.map(({ name, repeats }) => name || repeats)),
              })}
            </span>
          )}
          {frequency && <span className="muted small">{t('import.frequency', { frequency })}</span>}
          {roundTimes.length > 0 && (
            <span className="muted small">{t('import.times', { times: t.list(roundTimes) })}</span>
          )}
        </div>
        <Button icon={Download} onClick={download}>
          {t('again.download')}
        </Button>
        <Button
          icon={Pencil}
          disabled={!content}
          onClick={() => (readDraft(storageKey) ? setStep('replace-draft') : openEditor())}
        >
          {t('import.openEditor')}
        </Button>
        <Button
          look="primary"
          disabled={!content || !!fault || isTaken || publish.isPending}
          onClick={goOn}
        >
          {goOnText()}
        </Button>
      </div>
      {step === 'publish' && content && (
        <PublishDialog
          {...{ checklistId, basedOn, content, schedules, kept, onPublished }}
          machines={equipment}
          onClose={() => setStep(undefined)}
        >
          <OldValues plan={plan} />
        </PublishDialog>
      )}
      {step === 'replace-draft' && (
        <FormDialog
          danger
          title={t('import.openEditor')}
          submitLabel={t('import.openEditor')}
          onSubmit={openEditor}
          onClose={() => setStep(undefined)}
        >
          <p>{t('import.replaceDraft')}</p>
        </FormDialog>
      )}
    </div>
  );
}
