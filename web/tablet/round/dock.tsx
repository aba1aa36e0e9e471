import { ArrowDownToLine, Signature, SkipForward } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { Button } from '../../ui/button.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { NotSaved } from '../not-saved.tsx';
import { useSignal } from '../signal.ts';
import { AnswerControls, UnavailableButtons } from './answer-controls.tsx';
import { Remark } from './check-line.tsx';
import { AddPhoto, AnswerPhotos, useNoteBox } from './evidence.tsx';
import { Expected, Previous, useExcuseText } from './guidance.tsx';
import { ReadingPad } from './reading-pad.tsx';
import { TextPad } from './text-pad.tsx';
import { useFocusOnMount } from './use-focus-on-mount.ts';
import { useCounts, useExcuse } from './use-progress.ts';
import { evidenceAskedFor, type Hand } from './walk.ts';
import {
  TabletPartsContext,
  useAnswerView,
  useFromBook,
  useNotSaved,
  useWalk,
} from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    title: 'Check in hand',
    skip: 'Skip',
    goOn: 'Go on',
    note: 'Please add a note.',
    photo: 'Please add a photo.',
    both: 'Please add a note and a photo.',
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
    goOn: '继续',
    note: '请添加备注。',
    photo: '请添加照片。',
    both: '请添加备注和照片。',
    finished: '本次巡检已完成',
    changes: '此后的修改需要填写原因。',
    complete: '所有检查项均已填写',
    left: '还有 {{count}} 项未填写',
    goBack: '前往第一个未填项',
    sign: '签名',
  },
});

function About({ hand, children }: { hand: Hand; children?: ReactNode }): ReactNode {
  const { check, section } = hand.place;
  const excuse = useExcuse(hand.place);
  const excuseText = useExcuseText();
  const cause = useNotSaved(check);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: long instructions scroll, by keyboard too.
    <div className="dock-about stack tight" tabIndex={0}>
      {cause && <NotSaved cause={cause} />}
      <p className="muted">{[section.title, check.location].filter(Boolean).join(' · ')}</p>
      <h2>{checkName(check)}</h2>
      {excuse && <p>{excuseText(excuse)}</p>}
      <Expected check={check} />
      <Previous earlier={hand.earlier} />
      {children}
      {check.instructions && <p className="typed">{check.instructions}</p>}
    </div>
  );
}

function Buttons({ hand }: { hand: Hand }): ReactNode {
  const view = useAnswerView(hand.place.check);
  return (
    <div ref={useFocusOnMount(hand)} tabIndex={-1} className="dock-buttons">
      <AnswerControls place={hand.place} view={view} />
    </div>
  );
}

function Pad({ hand }: { hand: Hand }): ReactNode {
  const { check } = hand.place;
  if (check.kind === 'reading') return <ReadingPad check={check} hand={hand} />;
  return check.kind === 'text' ? <TextPad hand={hand} /> : <Buttons hand={hand} />;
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
        <Button icon={SkipForward} aria-label={t('skip')} onClick={() => moveOn(hand.place)} />
      </div>
    </>
  );
}

/** The answer is already saved, so the operator may go on without what is asked for. */
function AskingForEvidence({ hand }: { hand: Hand }): ReactNode {
  const t = useStrings();
  const { moveOn } = useWalk();
  const { check } = hand.place;
  const { note, photo } = evidenceAskedFor(hand.place);
  const noteBox = useNoteBox({ check, shown: hand.shown });
  const asked = photo ? 'photo' : 'note';
  return (
    <>
      <About hand={hand}>
        <p role="status">
          <Remark check={check} view={hand.shown} />{' '}
          <strong>{t(note && photo ? 'both' : asked)}</strong>
        </p>
      </About>
      <div ref={useFocusOnMount(hand)} tabIndex={-1} className="dock-pad stack">
        {noteBox.field}
        <AddPhoto check={check} shown={hand.shown} />
        <AnswerPhotos check={check} shown={hand.shown} />
      </div>
      <div className="dock-actions">
        <Button look="primary" onClick={async () => (await noteBox.save()) && moveOn(hand.place)}>
          {t('goOn')}
        </Button>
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
  const Step = hand?.step === 'evidence' ? AskingForEvidence : Answering;
  return (
    <section className="dock" aria-label={t('title')}>
      {hand ? <Step key={hand.turn} hand={hand} /> : <Ending />}
    </section>
  );
}
