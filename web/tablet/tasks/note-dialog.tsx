import type { ReactNode } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import { MAX_LENGTHS } from '../../../shared/tasks/task.ts';
import { tidied } from '../../../shared/text.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { SaveForm } from '../drafts/save-form.tsx';
import { useDraft } from '../use-draft.ts';

const BLANK = { note: '' };

export function taskNoteDraft(taskId: string, step: string): string {
  return `taskNote/${taskId}/${step}`;
}

interface NoteDialogProps {
  draftName: string;
  title: string;
  lead: string;
  submitLabel: string;
  needsNote: boolean;
  intentOf(note: string | undefined): Intent;
  onSaved?(): void;
  onClose(): void;
}

/** Asks before a step that cannot be taken back. */
export function NoteDialog(props: NoteDialogProps): ReactNode {
  const { draftName, title, lead, submitLabel, needsNote, intentOf, onSaved, onClose } = props;
  const t = useWords();
  const record = useRecord();
  const [{ note: typed }, change] = useDraft(draftName, BLANK);
  const note = tidied(typed) || undefined;
  return (
    <Dialog title={title} onClose={onClose}>
      <SaveForm
        frame="dialog"
        draftNames={[draftName]}
        submitLabel={submitLabel}
        save={needsNote && !note ? undefined : () => record([intentOf(note)])}
        onSaved={() => {
          onSaved?.();
          onClose();
        }}
        onCancel={onClose}
      >
        <p>{lead}</p>
        <TextArea
          label={t('term.note')}
          value={typed}
          maxLength={MAX_LENGTHS.note}
          onChange={({ target }) => change({ note: target.value })}
        />
      </SaveForm>
    </Dialog>
  );
}
