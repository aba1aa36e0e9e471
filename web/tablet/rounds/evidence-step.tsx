import { type ReactNode, useContext } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { Remark } from './check-line.tsx';
import { evidenceAskedFor, type Hand } from './controller.ts';
import { About } from './dock-about.tsx';
import { AddPhoto, AnswerPhotos, useNoteBox } from './evidence.tsx';
import { evidenceOf } from './round-answers.ts';
import { TabletPartsContext, useAnswerView, useController } from './round-context.ts';
import { useFocusOnMount } from './use-focus-on-mount.ts';

/** The answer is already saved, so the operator may go on without what is asked for. */
export default function EvidenceStep({ hand }: { hand: Hand }): ReactNode {
  const t = useWords();
  const { moveOn, take } = useController();
  const parts = useContext(TabletPartsContext);
  const { place, shown, corrected } = hand;
  const { check } = place;
  const { note, photo } = evidenceAskedFor(hand.abnormal ?? [place]);
  const noteBox = useNoteBox({ check, shown });
  const count = evidenceOf(useAnswerView(check)).photos.length;
  const asked = photo && count === 0 ? (note ? 'both' : 'photo') : note && 'note';
  const goOn = corrected ? take : moveOn;
  return (
    <>
      <About hand={hand}>
        {parts && <parts.WhoIsTold check={hand.abnormal?.[0]?.check ?? check} />}
        <p role="status">
          <Remark check={check} view={shown} />{' '}
          <strong>
            {[count > 0 && t('evidence.added', { count }), asked && t(`evidence.ask.${asked}`)]
              .filter(Boolean)
              .join(' ')}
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
          {t('evidence.goOn')}
        </Button>
      </div>
    </>
  );
}
