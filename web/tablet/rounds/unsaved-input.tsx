import { type ReactNode, useContext } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { Discard } from '../drafts/ask-first.tsx';
import { UnsavedBadge } from '../drafts/marks.tsx';
import { Thumbnail } from '../photos/thumbnail.tsx';
import { TabletPartsContext, useCheckDraft, useController } from './round-context.ts';

interface UnsavedInputProps {
  place: Place;
  shown: AnswerView;
  onDiscarded(): void;
}

/** What is in a check's draft besides its note. Digits are saved only from the keypad. */
export function UnsavedInput({ place, shown, onDiscarded }: UnsavedInputProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { drafts, writer, answer } = useController();
  const parts = useContext(TabletPartsContext);
  const { check } = place;
  const { typed, tapped, reason, replacement, photos = [] } = useCheckDraft(check) ?? {};
  const words = [
    typed,
    replacement && t('meter.wasReplaced'),
    tapped && valueText(tapped, check),
    reason,
  ]
    .filter(Boolean)
    .join(' · ');

  async function save(): Promise<void> {
    if (tapped && !('photo' in tapped) && !(await answer(place, { value: tapped, shown }))) return;
    for (const photo of await Promise.all(photos.map(drafts.everyone.photo))) {
      if (!photo) continue;
      const { sha256 } = photo;
      const isAnswer = tapped && 'photo' in tapped && tapped.photo === sha256;
      const saving = isAnswer
        ? answer(place, { value: tapped, shown, photo })
        : writer.annotate(check, shown, (had) => ({ photos: [...had.photos, sha256] }), photo);
      if (!(await saving)) return;
    }
  }

  function discard(): void {
    drafts.discard(check.id);
    onDiscarded();
  }

  if (!words && typed === undefined && photos.length === 0) return null;
  return (
    <div className="card stack">
      <p className="row">
        <UnsavedBadge />
        <span className="typed">{words}</span>
      </p>
      <div className="row">
        {parts && photos.map((sha256) => <Thumbnail key={sha256} sha256={sha256} inDraft />)}
        {(tapped || photos.length > 0) && <Button onClick={save}>{t('unsaved.saveNow')}</Button>}
        <Discard onConfirm={discard} />
      </div>
    </div>
  );
}
