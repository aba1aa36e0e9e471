import { Redo2, Tablet, Undo2 } from 'lucide-react';
import {
  type ReactNode,
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
} from 'react';
import { useLocation } from 'wouter';
import type { Checklist } from '../../../../shared/checklists/api.ts';
import { draftFaults } from '../../../../shared/checklists/draft-faults.ts';
import { move } from '../../../../shared/checklists/edit.ts';
import { storable } from '../../../../shared/text.ts';
import { Button } from '../../../ui/button.tsx';
import { Input, Tick } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { FormDialog } from '../../shell/form.tsx';
import { Heading } from '../../shell/heading.tsx';
import { useDescribe } from '../describe.ts';
import { dropDraft, type EditorDraft } from '../drafts.ts';
import { faultText } from '../fault-text.ts';
import { PublishDialog } from '../publish-dialog.tsx';
import { publishedPath } from '../queries.ts';
import { QuietNotice } from '../quiet/quiet-notice.tsx';
import { useMending } from '../quiet/use-mending.ts';
import { AdviceFields } from './critical-fields.tsx';
import { FaultsDialog, PreviewDialog } from './dialogs.tsx';
import { SecondLanguageContext } from './fields.tsx';
import { Outline } from './outline.tsx';
import { chosenItems, Panel } from './panel.tsx';
import { SecondLanguageFields } from './second-language.tsx';
import { useDraft } from './use-draft.ts';
import { useSelection } from './use-selection.ts';
import './editor.css';

const TEXT_CONTROLS = 'textarea, select, input:not([type="checkbox"])';

interface EditorProps {
  checklistId: string;
  /** Null until its first version is published. */
  checklist: Checklist | null;
  storageKey: string;
  initial: EditorDraft;
}

export function Editor({ checklistId, checklist, storageKey, initial }: EditorProps): ReactNode {
  const t = useWords();
  const describe = useDescribe();
  const [, navigate] = useLocation();
  const { draft, edit, replace, undo, redo, jumps, isKept } = useDraft(storageKey, initial);
  const { content, basedOn } = draft;
  const [chosen, choosing] = useSelection(edit);
  const [dialog, setDialog] = useState<'preview' | 'publish' | 'discard'>();
  // Faults may lag behind typing, but not once a dialog acts on them.
  const lagging = useDeferredValue(content);
  const judged = dialog ? content : lagging;
  const faults = useMemo(() => draftFaults(judged), [judged]);
  const mending = useMending(storageKey, dialog === 'publish' ? content : undefined);
  const mended = mending.content ?? content;
  const items = chosenItems(content, chosen);
  const ids = items.map(({ id }) => id);
  const close = (): void => setDialog(undefined);

  function leave(path: string): void {
    dropDraft(storageKey);
    mending.setMends([]);
    navigate(path, { replace: true });
  }

  /** The right entries become one step of the draft, and the wrong ones wait in the list. */
  function takeMends(): void {
    if (mended !== content) replace(mended);
    mending.setMends(mending.rows.flatMap(({ kept, fault }) => (kept && fault ? [kept] : [])));
  }

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (dialog || target.closest('dialog')) return;
    if (event.altKey && /^Arrow(Up|Down)$/.test(event.key) && !target.matches('select')) {
      if (ids.length === 0) return;
      edit((old) => move(old, new Set(ids), event.key === 'ArrowUp' ? -1 : 1));
      // A row that enters another section is drawn anew, and would lose the focus.
      if (!target.closest('.editor-panel')) choosing.choose(ids, 'row');
    } else if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z') {
      if (target.matches(TEXT_CONTROLS)) return;
      (event.shiftKey ? redo : undo)?.();
    } else if (event.key === 'Escape' && target.closest('.editor-panel')) {
      choosing.choose(ids, 'row');
    } else return;
    event.preventDefault();
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <SecondLanguageContext value={content.secondLanguage}>
      <Heading
        title={checklist ? t('editor.editTitle', { title: checklist.title }) : t('checklists.new')}
        lead={`${describe.size(content)}${isKept ? ` · ${t('editor.kept')}` : ''}`}
      >
        <Button onClick={() => setDialog('discard')}>{t('editor.discard')}</Button>
      </Heading>
      {!isKept && <Notice tone="alarm">{t('editor.notKept')}</Notice>}
      {checklist && checklist.latestVersion > basedOn && !dialog && (
        <Notice tone="warn">{t('editor.overtaken', { version: checklist.latestVersion })}</Notice>
      )}
      <div className="editor">
        <div className="editor-bar row">
          <Button icon={Undo2} disabled={!undo} onClick={undo}>
            {t('editor.undo')}
          </Button>
          <Button icon={Redo2} disabled={!redo} onClick={redo}>
            {t('editor.redo')}
          </Button>
          <span className="grow" />
          <Button icon={Tablet} onClick={() => setDialog('preview')}>
            {t('editor.preview')}
          </Button>
          <Button look="primary" onClick={() => setDialog('publish')}>
            {t('editor.review')}
          </Button>
        </div>
        <div className="stack">
          <div className="card stack">
            <Input
              label={t('editor.checklistTitle')}
              maxLength={200}
              value={content.title}
              onChange={({ target: { value } }) =>
                edit((old) => ({ ...old, title: storable(value) }), 'title')
              }
            />
            <SecondLanguageFields {...{ content, edit }} />
            <div>
              <Tick
                label={t('checklist.field.allowBulk')}
                checked={content.allowBulk ?? false}
                onChange={({ target: { checked } }) =>
                  edit((old) => ({ ...old, allowBulk: checked || undefined }))
                }
              />
              <p className="muted small">{t('editor.bulkHint')}</p>
            </div>
            <AdviceFields
              items={[content]}
              change={(patch, typedIn) => edit((old) => ({ ...old, ...patch(old) }), typedIn)}
            />
          </div>
          <Outline
            sections={content.sections}
            faults={new Map(faults.toReversed().map((fault) => [fault.id, faultText(t, fault)]))}
            chosen={new Set(ids)}
            choosing={choosing}
          />
        </div>
        <Panel key={`${jumps} ${ids}`} {...{ content, items, edit, choosing }} />
      </div>

      {dialog === 'discard' && (
        <FormDialog
          danger
          title={t('editor.discard')}
          submitLabel={t('editor.discard')}
          onSubmit={() => leave(checklist ? `/checklists/${checklistId}` : '/checklists')}
          onClose={close}
        >
          <p>{t('editor.discardText')}</p>
        </FormDialog>
      )}
      {(dialog === 'publish' || dialog === 'preview') && faults.length > 0 && (
        <FaultsDialog
          faults={faults}
          onClose={close}
          onChoose={(id) => choosing.choose([id], 'field')}
        />
      )}
      {dialog === 'preview' && faults.length === 0 && (
        <PreviewDialog content={content} onClose={close} />
      )}
      {dialog === 'publish' && faults.length === 0 && (
        <PublishDialog
          {...{ checklistId, basedOn }}
          content={mended}
          machines={draft.equipment}
          schedules={draft.schedules}
          kept={draft.kept}
          onPublished={(version) => leave(publishedPath(version, draft))}
          onClose={close}
        >
          <QuietNotice mending={mending} onClosed={takeMends} />
        </PublishDialog>
      )}
    </SecondLanguageContext>
  );
}
