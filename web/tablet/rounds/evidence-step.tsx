import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { evidenceOf } from './answer-book.ts';
import { Remark } from './check-line.tsx';
import { About } from './dock-about.tsx';
import { AddPhoto, AnswerPhotos, useNoteBox } from './evidence.tsx';
import { useFocusOnMount } from './use-focus-on-mount.ts';
import { evidenceAskedFor, type Hand } from './walk.ts';
import { useAnswerView, useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    goOn: 'Go on',
    note: 'Please add a note.',
    photo: 'Please add a photo.',
    both: 'Please add a note and a photo.',
    added_one: '{{count}} photo added.',
    added_other: '{{count}} photos added.',
  },
  zh: {
    goOn: '继续',
    note: '请添加备注。',
    photo: '请添加照片。',
    both: '请添加备注和照片。',
    added: '已添加 {{count}} 张照片。',
  },
});

/** The answer is already saved, so the operator may go on without what is asked for. */
export default function EvidenceStep({ hand }: { hand: Hand }): ReactNode {
  const t = useStrings();
  const { moveOn, take } = useWalk();
  const { place, shown, corrected } = hand;
  const { check } = place;
  const { note, photo } = evidenceAskedFor(place);
  const noteBox = useNoteBox({ check, shown });
  const count = evidenceOf(useAnswerView(check)).photos.length;
  const asked = photo && count === 0 ? (note ? 'both' : 'photo') : note && 'note';
  const goOn = corrected ? take : moveOn;
  return (
    <>
      <About hand={hand}>
        <p role="status">
          <Remark check={check} view={shown} />{' '}
          <strong>
            {[count > 0 && t('added', { count }), asked && t(asked)].filter(Boolean).join(' ')}
          </strong>
        </p>
      </About>
      <div ref={useFocusOnMount(hand)} tabIndex={-1} className="dock-pad stack">
        {noteBox.field}
        <AddPhoto check={check} shown={shown} />
        <AnswerPhotos check={check} shown={shown} />
      </div>
      <div className="dock-actions">
        <Button look="primary" onClick={async () => (await noteBox.save()) && goOn(place)}>
          {t('goOn')}
        </Button>
      </div>
    </>
  );
}
