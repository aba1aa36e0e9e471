import type { ReactNode } from 'react';
import { publishChecklist } from '../../../shared/checklists/api.ts';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { diff } from '../../../shared/checklists/diff.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useAction } from '../api.ts';
import { UnreachedIfSaved } from '../schedules/unreached-if-saved.tsx';
import { Form } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Changes } from './changes.tsx';
import { useDescribe } from './describe.ts';
import { useChecklist, useVersion } from './queries.ts';
import { useWords } from './words.ts';

const useStrings = defineStrings({
  en: {
    title: 'Publish {{title}}',
    effect: 'Tablets get it when they next sync. Rounds under way keep their version.',
    since: 'What changes from version {{version}}',
    overtaken: 'Someone published version {{version}} while you worked. Yours would replace it.',
    theirs: 'What they changed',
    replace: 'I have seen their changes. Publish mine in their place.',
  },
  zh: {
    title: '发布“{{title}}”',
    effect: '平板将在下次同步时获得此版本；进行中的巡检仍使用原版本。',
    since: '相对第 {{version}} 版的变更',
    overtaken: '在您编辑期间，他人发布了第 {{version}} 版。您的版本将取代它。',
    theirs: '对方的变更',
    replace: '我已查看对方的变更，仍发布我的版本。',
  },
});

interface PublishProps {
  checklistId: string;
  basedOn: number;
  content: ChecklistContent;
  onPublished(version: ChecklistVersion): void;
  onClose(): void;
}

/** Publishes only on top of the version whose differences it is showing. */
export function PublishDialog(props: PublishProps): ReactNode {
  const { checklistId, basedOn, content, onPublished, onClose } = props;
  const t = useStrings();
  const words = useWords();
  const describe = useDescribe();
  const publish = useAction(publishChecklist);
  const checklist = useChecklist(checklistId);
  const latestVersion = checklist.data?.latestVersion ?? 0;
  const latest = useVersion(checklistId, latestVersion);
  const isOvertaken = latestVersion > basedOn;
  const base = useVersion(checklistId, isOvertaken ? basedOn : 0).data;

  const form = (previous: ChecklistVersion | null): ReactNode => {
    const version = previous?.version ?? 0;
    const body = { basedOn: version, content };
    // After a lost response, the newer version is this very draft.
    const needsConsent = previous && isOvertaken && diff(previous, content).length > 0;
    return (
      <Form
        submitLabel={words('publish')}
        change={publish}
        onCancel={onClose}
        onSubmit={() =>
          publish.mutate({ params: { checklistId }, body }, { onSuccess: onPublished })
        }
      >
        <p>{describe.size(content)}</p>
        <UnreachedIfSaved checklistId={checklistId} content={content} />
        {needsConsent && (
          <>
            <Notice tone="warn">{t('overtaken', { version })}</Notice>
            {base && (
              <section className="card stack" aria-label={t('theirs')}>
                <h3>{t('theirs')}</h3>
                <Changes before={base} after={previous} />
              </section>
            )}
          </>
        )}
        {previous && (
          <section className="card stack">
            <h3>{t('since', { version })}</h3>
            <Changes before={previous} after={content} />
          </section>
        )}
        {needsConsent && <Tick key={version} label={t('replace')} required />}
        <p className="muted">{t('effect')}</p>
      </Form>
    );
  };

  return (
    <Dialog wide title={t('title', { title: content.title })} onClose={onClose}>
      <Loaded<ChecklistVersion | null>
        query={checklist.data ? latest : { data: checklist.data, error: checklist.error }}
      >
        {form}
      </Loaded>
    </Dialog>
  );
}
