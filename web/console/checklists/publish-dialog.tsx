import type { ReactNode } from 'react';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { diff } from '../../../shared/checklists/diff.ts';
import { countMissing } from '../../../shared/checklists/second-texts.ts';
import type { KeptImport } from '../../../shared/import/again/kept.ts';
import { publishTogether } from '../../../shared/import/equipment/api.ts';
import { machinesFor } from '../../../shared/import/equipment/machine-columns.ts';
import type { Machine } from '../../../shared/import/equipment/row.ts';
import type { ScheduleCells } from '../../../shared/import/schedules/cells.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { EquipmentReview } from '../import/equipment-review.tsx';
import { ScheduleReview } from '../import/schedule-review.tsx';
import { Form } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { UnreachedIfSaved } from '../windows/unreached-if-saved.tsx';
import { Changes } from './changes.tsx';
import { useDescribe } from './describe.ts';
import { useChecklist, useVersion } from './queries.ts';
import { StaleLimits } from './stale-limits.tsx';
import { useTitleTaken } from './use-title-taken.ts';

interface PublishProps {
  checklistId: string;
  basedOn: number;
  content: ChecklistContent;
  machines?: Machine[];
  schedules?: ScheduleCells[];
  /** Of the import that the content came from. */
  kept?: KeptImport;
  onPublished(version: ChecklistVersion): void;
  onClose(): void;
  /** More to know before publishing. */
  children?: ReactNode;
}

/** Publishes only on top of the version whose differences it is showing. */
export function PublishDialog(props: PublishProps): ReactNode {
  const { checklistId, basedOn, content, machines, schedules, onPublished, onClose } = props;
  const t = useWords();
  const describe = useDescribe();
  const publish = useAction(publishTogether);
  const checklist = useChecklist(checklistId);
  const latestVersion = checklist.data?.latestVersion ?? 0;
  const latest = useVersion(checklistId, latestVersion);
  const isOvertaken = latestVersion > basedOn;
  const base = useVersion(checklistId, isOvertaken ? basedOn : 0).data;
  const missing = countMissing(content);
  const isTaken = useTitleTaken(checklistId, content.title);

  const form = (previous: ChecklistVersion | null): ReactNode => {
    if (isTaken)
      return <Notice tone="alarm">{t('checklists.titleTaken', { title: content.title })}</Notice>;
    const version = previous?.version ?? 0;
    const body = {
      versions: [{ checklistId, basedOn: version, content, schedules }],
      equipment: machinesFor(content, machines),
    };
    // After a lost response, the newer version is this very draft.
    const needsConsent = previous && isOvertaken && diff(previous, content).length > 0;
    return (
      <Form
        submitLabel={t('checklist.publish')}
        change={publish}
        onCancel={onClose}
        onSubmit={() =>
          publish.mutate(
            {
              body: {
                ...body,
                versions: body.versions.map((one) => ({ ...one, kept: props.kept })),
              },
            },
            { onSuccess: ([published]) => published && onPublished(published) },
          )
        }
      >
        <p>{describe.size(content)}</p>
        {content.secondLanguage && missing > 0 && (
          <Notice tone="warn">
            {t('common.labelled', {
              label: LANGUAGE_NAMES[content.secondLanguage],
              text: t('editor.secondMissing', { count: missing }),
            })}
          </Notice>
        )}
        {props.children}
        <UnreachedIfSaved checklistId={checklistId} content={content} />
        {previous && <StaleLimits before={previous} after={content} />}
        {needsConsent && (
          <>
            <Notice tone="warn">{t('publish.overtaken', { version })}</Notice>
            {base && (
              <section className="card stack" aria-label={t('publish.theirs')}>
                <h3>{t('publish.theirs')}</h3>
                <Changes before={base} after={previous} />
              </section>
            )}
          </>
        )}
        {previous && (
          <section className="card stack">
            <h3>{t('publish.since', { version })}</h3>
            <Changes before={previous} after={content} />
          </section>
        )}
        {schedules && <ScheduleReview checklistId={checklistId} table={schedules} />}
        <EquipmentReview body={body} />
        {needsConsent && <Tick key={version} label={t('publish.replace')} required />}
        <p className="muted">{t('publish.effect')}</p>
      </Form>
    );
  };

  return (
    <Dialog wide title={t('publish.title', { title: content.title })} onClose={onClose}>
      <Loaded<ChecklistVersion | null>
        query={checklist.data ? latest : { data: checklist.data, error: checklist.error }}
      >
        {form}
      </Loaded>
    </Dialog>
  );
}
