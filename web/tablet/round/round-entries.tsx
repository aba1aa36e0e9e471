import { MessageSquareText, PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { storable } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { TextArea } from '../../ui/field.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import type { NotSavedCause } from '../../view/recorder.ts';
import type { RoundEntryView } from '../../view/rounds.ts';
import { useRecord } from '../context.ts';
import { LeftBy, useMarkStrings } from '../drafts/marks.tsx';
import { NotSaved } from '../not-saved.tsx';
import { useDraft } from '../use-draft.ts';
import { useCheckDraft, useFromBook, useTabletBook, useWalk } from './walk-context.ts';

const BLANK = { typed: '' };

const useStrings = defineStrings({
  en: {
    comment: 'Comment on this section',
    add: 'Add comment',
    scanned: 'Tag scanned',
    finished: 'Signed and finished',
    handedOn: 'Signed and handed on',
  },
  zh: {
    comment: '分区备注',
    add: '添加备注',
    scanned: '已扫描标签',
    finished: '已签名并完成',
    handedOn: '已签名并移交',
  },
});

/** Redraws only when one of the chosen entries comes, or changes state. */
function useEntries(chosen: (entry: RoundEntryView) => boolean): RoundEntryView[] {
  const { entries } = useTabletBook();
  useFromBook(() =>
    entries()
      .filter(chosen)
      .map(({ stamp, state }) => stamp.requestId + state)
      .join(),
  );
  return entries().filter(chosen);
}

function EntryList({ entries }: { entries: RoundEntryView[] }): ReactNode {
  const t = useStrings();
  function textOf({ kind, body }: RoundEntryView): string {
    if (kind === 'comment') return body.text;
    if (kind !== 'sign') return t('scanned');
    return [t(body.finishes ? 'finished' : 'handedOn'), body.note].filter(Boolean).join('\n');
  }
  if (entries.length === 0) return null;
  return (
    <ul className="stack">
      {entries.map((entry) => (
        <li key={entry.stamp.requestId} className="round-entry">
          <div className="stack tight grow">
            <span className="typed">{textOf(entry)}</span>
            <StampLine stamp={entry.stamp} />
          </div>
          <SyncBadge state={entry.state} />
        </li>
      ))}
    </ul>
  );
}

function UnsavedComment({ section }: { section: Section }): ReactNode {
  const t = useMarkStrings();
  const { dialog, drafts } = useWalk();
  const typed = useCheckDraft(section)?.typed;
  return (
    <>
      {typed && (
        <div className="row">
          <Button
            icon={PencilLine}
            className="unsaved-item"
            onClick={() => dialog.set({ tag: 'section', section })}
          >
            <span className="stack tight">
              {t('yet')} <span className="muted">{typed}</span>
            </span>
          </Button>
        </div>
      )}
      <LeftBy operatorIds={drafts.leftBy(section.id)} />
    </>
  );
}

/** A section's comments, and the last scan of its tag. */
export function SectionEntries({ section }: { section: Section }): ReactNode {
  const entries = useEntries(({ body }) => 'sectionId' in body && body.sectionId === section.id);
  const lastScan = entries.findLast(({ kind }) => kind === 'scan');
  return (
    <>
      <EntryList entries={entries.filter((entry) => entry.kind !== 'scan' || entry === lastScan)} />
      <UnsavedComment section={section} />
    </>
  );
}

export function Signatures(): ReactNode {
  return <EntryList entries={useEntries(({ kind }) => kind === 'sign')} />;
}

export function AddComment({ section }: { section: Section }): ReactNode {
  const t = useStrings();
  const record = useRecord();
  const { ref } = useTabletBook();
  const { dialog } = useWalk();
  const [{ typed }, change] = useDraft(`${ref.id}/${section.id}`, BLANK);
  const [saving, setSaving] = useState(false);
  const [cause, setCause] = useState<NotSavedCause>();
  const text = storable(typed).trim();

  async function add(): Promise<void> {
    setSaving(true);
    const body = { round: ref, sectionId: section.id, text };
    const result = await record([{ kind: 'comment', body }]);
    setSaving(false);
    if (!result.saved) return setCause(result.cause);
    change(() => BLANK);
    dialog.set(undefined);
  }

  return (
    <>
      <TextArea
        label={t('comment')}
        maxLength={2000}
        value={typed}
        onChange={({ target }) => change(() => ({ typed: target.value }))}
      />
      {cause && <NotSaved cause={cause} />}
      <Button icon={MessageSquareText} disabled={text === '' || saving} onClick={add}>
        {t('add')}
      </Button>
    </>
  );
}
