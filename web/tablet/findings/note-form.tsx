import type { ReactNode } from 'react';
import { MAX_NOTE_LENGTH, MAX_PHOTOS_PER_NOTE } from '../../../shared/findings/kinds.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { tidied } from '../../../shared/text.ts';
import type { Entry } from '../../store/entry.ts';
import type { Photo } from '../../store/photos.ts';
import { TextArea } from '../../ui/field.tsx';
import type { Remarks } from '../../ui/findings/note-intent.ts';
import { useRecord } from '../context.ts';
import { RemovePhoto } from '../drafts/ask-first.tsx';
import { SaveForm } from '../drafts/save-form.tsx';
import { TakePhoto } from '../photos/take-photo.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { useDraft } from '../use-draft.ts';

const BLANK: Remarks = { note: '', photos: [] };

interface NoteFormProps {
  /** The draft of the note and photos, then those of any fields in `children`. */
  draftNames: [string, ...string[]];
  /** What the first draft starts as. It may have other fields too. */
  blank?: Remarks;
  label: string;
  submitLabel: string;
  /** Gives nothing while something that is needed is missing. */
  intentOf(remarks: Remarks): Intent | undefined;
  onSaved(result: { entries: Entry[] }): void;
  onCancel?(): void;
  children?: ReactNode;
}

/** A note and photos, saved together in one commit. */
export function NoteForm({
  blank = BLANK,
  label,
  intentOf,
  children,
  ...form
}: NoteFormProps): ReactNode {
  const record = useRecord();
  const [{ note, photos }, change] = useDraft(form.draftNames[0], blank);
  const intent = intentOf({ note: tidied(note), photos });

  function addPhoto(photo: Photo): void {
    change((draft) => ({ ...draft, photos: [...new Set([...draft.photos, photo.sha256])] }), photo);
  }

  function removePhoto(sha256: string): void {
    change((draft) => ({ ...draft, photos: draft.photos.filter((other) => other !== sha256) }));
  }

  return (
    <SaveForm {...form} save={intent && ((taken) => record([intent], taken))}>
      {children}
      <TextArea
        label={label}
        value={note}
        maxLength={MAX_NOTE_LENGTH}
        onChange={({ target }) => change({ note: target.value })}
      />
      <div className="row">
        {photos.map((sha256) => (
          <div key={sha256} className="stack tight">
            <Thumbnail sha256={sha256} inDraft />
            <RemovePhoto onConfirm={() => removePhoto(sha256)} />
          </div>
        ))}
        <TakePhoto disabled={photos.length >= MAX_PHOTOS_PER_NOTE} onPhoto={addPhoto} />
      </div>
    </SaveForm>
  );
}
