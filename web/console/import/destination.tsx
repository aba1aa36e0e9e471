import { Pencil } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { type Checklist, publishChecklist } from '../../../shared/checklists/api.ts';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { draftFaults } from '../../../shared/checklists/draft-faults.ts';
import { withNewIds } from '../../../shared/checklists/edit.ts';
import type { Draft, Settlements } from '../../../shared/import/draft.ts';
import { keepIds } from '../../../shared/import/keep-ids.ts';
import type { Mapping } from '../../../shared/import/mapping/mapping.ts';
import type { Sheet } from '../../../shared/import/sheet.ts';
import { isSameName, toldApart } from '../../../shared/names.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useSite } from '../api.ts';
import { useDescribe } from '../checklists/describe.ts';
import { draftKey, keepDraft, readDraft } from '../checklists/drafts.ts';
import { faultText } from '../checklists/fault-text.ts';
import { PublishDialog } from '../checklists/publish-dialog.tsx';
import { publishedPath, useVersion } from '../checklists/queries.ts';
import { QuietNotice } from '../checklists/quiet/quiet-notice.tsx';
import type { KeptMend } from '../checklists/quiet/rows.ts';
import { useMending } from '../checklists/quiet/use-mending.ts';
import { useTitleTaken } from '../checklists/use-title-taken.ts';
import { FormDialog } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import { importKey } from './use-kept-import.ts';

const newId = (): string => crypto.randomUUID();

interface DestinationProps {
  draft: Draft;
  /** Undefined while the settlements give no valid checklist. */
  content: ChecklistContent | undefined;
  /** What the draft was read from, and her answers. */
  sheets: Sheet[];
  mapping: Mapping;
  settlements: Settlements;
  checklists: Checklist[];
  onDone(): void;
  onMended(mends: KeptMend[]): void;
}

/** Where an import goes: a new checklist, the next version of one, or the editor. */
export function Destination(props: DestinationProps): ReactNode {
  const { draft, content: settled, checklists, onDone } = props;
  const t = useWords();
  const describe = useDescribe();
  const siteId = useSite().id;
  const [, navigate] = useLocation();
  const [search] = useSearchParams();
  const publish = useAction(publishChecklist);
  const [freshId] = useState(newId);
  const [target, setTarget] = useState(
    checklists.find(({ id }) => id === search.get('checklist')) ??
      checklists.find(({ title, retired }) => isSameName(title, draft.title) && !retired),
  );
  const [typedTitle, setTypedTitle] = useState<string>();
  const [step, setStep] = useState<'publish' | 'replace-draft' | 'no-room'>();
  const checklistId = target?.id ?? freshId;
  const basedOn = target?.latestVersion ?? 0;
  const previous = useVersion(checklistId, basedOn);
  const title = typedTitle ?? target?.title ?? draft.title;
  const isTaken = useTitleTaken(checklistId, title);
  const storageKey = draftKey(siteId, checklistId);

  // Ids are made once, so that publishing again after a lost response sends the same version.
  const identified = useMemo(() => {
    if (!settled) return undefined;
    if (basedOn === 0) return withNewIds(settled, newId);
    return previous.data && keepIds(previous.data, settled, newId);
  }, [settled, basedOn, previous.data]);
  const mending = useMending(importKey(siteId, search), identified);
  const content = useMemo(
    () => mending.content && { ...mending.content, title },
    [mending.content, title],
  );
  const [fault] = useMemo(() => (content ? draftFaults(content) : []), [content]);
  const { equipment, schedules, frequency } = draft;
  const roundTimes = schedules ? [] : draft.roundTimes;
  // Even a new checklist can change the register, and join the points of others.
  const needsReview = target ?? equipment ?? schedules;

  function leave(path: string): void {
    onDone();
    navigate(path);
  }
  const onPublished = (version: ChecklistVersion): void =>
    leave(publishedPath(version, { roundTimes, frequency }));

  function publishOrReview(): void {
    if (!content || needsReview) setStep('publish');
    else
      publish.mutate(
        { params: { checklistId }, body: { basedOn, content } },
        { onSuccess: onPublished },
      );
  }

  function openEditor(): void {
    const found = { roundTimes, frequency, equipment, schedules };
    if (content && keepDraft(storageKey, { basedOn, content, ...found })) {
      leave(`/checklists/${checklistId}/edit`);
    } else setStep('no-room');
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
          onChange={(event) => setTarget(checklists.find(({ id }) => id === event.target.value))}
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
      <QuietNotice mending={mending} onClosed={() => props.onMended(mending.mends)} />
      <Failure error={publish.error ?? previous.error} />
      <div className="row">
        <div className="stack tight grow">
          <strong>{describe.size(settled ?? draft)}</strong>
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
          onClick={publishOrReview}
        >
          {needsReview ? t('editor.review') : t('checklist.publish')}
        </Button>
      </div>
      {step === 'publish' && content && (
        <PublishDialog
          {...{ checklistId, basedOn, content, schedules, onPublished }}
          machines={equipment}
          onClose={() => setStep(undefined)}
        />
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
