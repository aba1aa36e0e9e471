import { ArrowDownToLine, Signature, SkipForward } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { Button } from '../../ui/button.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { deferred } from '../deferred.tsx';
import { useSignal } from '../signal.ts';
import { AnswerControls, UnavailableButtons } from './answer-controls.tsx';
import { About } from './dock-about.tsx';
import { ReadingPad } from './reading-pad.tsx';
import { TextPad } from './text-pad.tsx';
import { useFocusOnMount } from './use-focus-on-mount.ts';
import { useCounts } from './use-progress.ts';
import type { Hand } from './walk.ts';
import { TabletPartsContext, useAnswerView, useFromBook, useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    title: 'Check in hand',
    skip: 'Skip',
    finished: 'This round is finished',
    changes: 'A change now needs a reason.',
    complete: 'Every check is answered',
    left_one: '{{count}} check is unanswered',
    left_other: '{{count}} checks are unanswered',
    goBack: 'Go to the first of them',
    sign: 'Sign the round',
  },
  zh: {
    title: '当前检查项',
    skip: '跳过',
    finished: '本次巡检已完成',
    changes: '此后的修改需要填写原因。',
    complete: '所有检查项均已填写',
    left: '还有 {{count}} 项未填写',
    goBack: '前往第一个未填项',
    sign: '签名',
  },
});

const EvidenceStep = deferred(() => import('./evidence-step.tsx'));

function Buttons({ hand }: { hand: Hand }): ReactNode {
  const view = useAnswerView(hand.place.check);
  return (
    <div ref={useFocusOnMount(hand)} tabIndex={-1} className="dock-buttons">
      <AnswerControls place={hand.place} view={view} />
    </div>
  );
}

function Pad({ hand }: { hand: Hand }): ReactNode {
  if (hand.reading) return <ReadingPad hand={hand} reading={hand.reading} />;
  return hand.place.check.kind === 'text' ? <TextPad hand={hand} /> : <Buttons hand={hand} />;
}

function Answering({ hand }: { hand: Hand }): ReactNode {
  const t = useStrings();
  const { answer, moveOn } = useWalk();
  return (
    <>
      <About hand={hand} />
      <div className="dock-pad">
        <Pad hand={hand} />
      </div>
      <div className="dock-actions">
        <UnavailableButtons
          onChoose={(value) => answer(hand.place, { value, shown: hand.shown })}
        />
        <Button
          icon={SkipForward}
          aria-label={t('skip')}
          data-repeats
          onClick={() => moveOn(hand.place)}
        />
      </div>
    </>
  );
}

function Ending(): ReactNode {
  const t = useStrings();
  const { book, checklist, dialog, nextUnanswered } = useWalk();
  const parts = useContext(TabletPartsContext);
  const finished = useFromBook(book.finished);
  const { asked, answered } = useCounts(checklist.sections);
  const count = asked - answered;
  const progress = count > 0 ? t('left', { count }) : t('complete');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: many signatures scroll, by keyboard too.
    <div className="dock-ending stack" tabIndex={0}>
      <h2>{finished ? t('finished') : progress}</h2>
      {finished && <p className="muted">{t('changes')}</p>}
      {parts && <parts.Signatures />}
      {!finished && count > 0 && (
        <Button icon={ArrowDownToLine} onClick={nextUnanswered}>
          {t('goBack')}
        </Button>
      )}
      {!finished && parts && (
        <Button look="primary" icon={Signature} onClick={() => dialog.set({ tag: 'finish' })}>
          {t('sign')}
        </Button>
      )}
    </div>
  );
}

/** Serves the check in hand. It never changes size, so that the list beside it stays still. */
export function Dock(): ReactNode {
  const t = useStrings();
  const hand = useSignal(useWalk().hand);
  const Step = hand?.step === 'evidence' ? EvidenceStep : Answering;
  return (
    <section className="dock" aria-label={t('title')}>
      {hand ? <Step key={hand.turn} hand={hand} /> : <Ending />}
    </section>
  );
}
