import { type ReactNode, useContext, useEffect, useEffectEvent, useRef, useState } from 'react';
import { MAX_PHOTOS_PER_ANSWER } from '../../../shared/answers/answer.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { tidied } from '../../../shared/text.ts';
import { TextArea } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { RemovePhoto } from '../drafts/ask-first.tsx';
import { NotSavedYet } from '../drafts/marks.tsx';
import { TakePhoto } from '../photos/take-photo.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { evidenceOf, splitNote } from './round-answers.ts';
import {
  TabletPartsContext,
  useAnswerView,
  useCheckDraft,
  useController,
} from './round-context.ts';
import { MAX_TEXT_LENGTH } from './text-pad.tsx';

interface EvidenceProps {
  check: Check;
  /** The answer that the note and photos are about. */
  shown: AnswerView;
}

interface NoteBox {
  field: ReactNode;
  /** Tells whether the note is now on disk. */
  save(): Promise<boolean>;
}

/**
 * An answer's note. It is a draft from the first key press. So that it reaches someone even if the
 * operator never comes back, it is also saved when its box goes away or the app is hidden.
 */
export function useNoteBox({ check, shown }: EvidenceProps): NoteBox {
  const t = useWords();
  const { writer, answers, drafts, operatorId } = useController();
  const stored = splitNote(useAnswerView(check), operatorId).own;
  const { theirs, own } = splitNote(shown, operatorId);
  const unsaved = useCheckDraft(check)?.note;
  const [typed, setTyped] = useState(unsaved ?? own);
  const saving = useRef<{ note: string; saved: Promise<boolean> }>(undefined);

  async function save(): Promise<boolean> {
    const note = drafts.get(check.id)?.note;
    if (note === undefined) return true;
    if (saving.current?.note === note) return saving.current.saved;
    const whole = [theirs, tidied(note)].filter(Boolean).join('\n');
    const saved = writer.annotate(check, shown, () => ({ note: whole }));
    saving.current = { note, saved };
    await saved;
    if (saving.current?.saved === saved) saving.current = undefined;
    return saved;
  }

  // A finished round would ask for a reason, and a new confirm would settle a conflict unseen.
  const saveUnasked = useEffectEvent(
    () => !answers.finished() && shown.conflicts.length === 0 && save(),
  );
  useEffect(() => {
    const saveIfHidden = (): unknown => document.hidden && saveUnasked();
    document.addEventListener('visibilitychange', saveIfHidden);
    return () => {
      document.removeEventListener('visibilitychange', saveIfHidden);
      saveUnasked();
    };
  }, []);

  function type(note: string): void {
    setTyped(note);
    const isSaved = tidied(note) === stored && !saving.current;
    drafts.amend(check.id, { note: isSaved ? undefined : note });
  }

  const field = (
    <div className="stack">
      {theirs && <blockquote className="typed earlier-note">{theirs}</blockquote>}
      <TextArea
        label={t('term.note')}
        rows={2}
        maxLength={Math.max(0, MAX_TEXT_LENGTH - theirs.length - 1)}
        value={typed}
        onChange={({ target }) => type(target.value)}
      />
      <NotSavedYet shown={unsaved !== undefined} />
    </div>
  );
  return { field, save };
}

export function AddPhoto({ check, shown }: EvidenceProps): ReactNode {
  const t = useWords();
  const { writer } = useController();
  const full = evidenceOf(useAnswerView(check)).photos.length >= MAX_PHOTOS_PER_ANSWER;
  return (
    <TakePhoto
      label={full ? t('photo.full', { count: MAX_PHOTOS_PER_ANSWER }) : t('photo.add')}
      disabled={full}
      onPhoto={(photo) =>
        writer.annotate(
          check,
          shown,
          ({ photos }) => ({ photos: [...photos, photo.sha256] }),
          photo,
        )
      }
    />
  );
}

export function AnswerPhotos({ check, shown }: EvidenceProps): ReactNode {
  const { writer } = useController();
  const parts = useContext(TabletPartsContext);
  const { photos } = evidenceOf(useAnswerView(check));
  const remove = (sha256: string): Promise<boolean> =>
    writer.annotate(check, shown, (before) => ({
      photos: before.photos.filter((other) => other !== sha256),
    }));

  if (!parts || photos.length === 0) return null;
  return (
    <ul className="row">
      {photos.map((sha256) => (
        <li key={sha256} className="stack tight">
          <Thumbnail sha256={sha256} />
          <RemovePhoto onConfirm={() => remove(sha256)} />
        </li>
      ))}
    </ul>
  );
}
