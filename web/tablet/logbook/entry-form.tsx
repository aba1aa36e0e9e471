import type { ReactNode } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { Remarks } from '../../ui/findings/note-intent.ts';
import { blankFields, type Revising, writeIntent } from '../../ui/logbook/write-intent.ts';
import { useWords } from '../../ui/words.ts';
import { NoteForm } from '../findings/note-form.tsx';
import { useDraft } from '../use-draft.ts';
import { WhenField } from './when-field.tsx';

/** A form's draft has the name of its address. */
export function draftName(revising?: Revising): string {
  if (!revising) return 'logbook';
  return `logbook/${revising.entry.id}/${revising.strike ? 'strike' : 'correct'}`;
}

interface EntryFormProps {
  revising?: Revising;
  onSaved(requestId: string | undefined): void;
  onCancel?(): void;
}

export function EntryForm({ revising, onSaved, onCancel }: EntryFormProps): ReactNode {
  const t = useWords();
  const name = draftName(revising);
  const blank = blankFields(revising);
  const [{ happenedAtMs }, change] = useDraft(name, blank);
  const strike = revising?.strike;
  const submitLabel = revising ? t('common.save') : t('logbook.add');

  function intentOf({ note, photos }: Remarks): Intent | undefined {
    if (!strike && !note && photos.length === 0) return undefined;
    return writeIntent({ note, photos, happenedAtMs }, revising);
  }

  return (
    <NoteForm
      draftNames={[name]}
      blank={blank}
      label={strike ? t('term.reason') : t('logbook.what')}
      submitLabel={strike ? t('logbook.strike') : submitLabel}
      intentOf={intentOf}
      onSaved={({ entries }) => onSaved(entries[0]?.request.requestId)}
      onCancel={onCancel}
    >
      {!strike && (
        <WhenField
          atMs={happenedAtMs}
          onChange={(atMs) => change((draft) => ({ ...draft, happenedAtMs: atMs }))}
        />
      )}
    </NoteForm>
  );
}
