import { SkipForward } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { useSignal } from '../signal.ts';
import { UnavailableButtons } from './answer-controls.tsx';
import type { Hand } from './controller.ts';
import { CONTROLS } from './controls.tsx';
import { About } from './dock-about.tsx';
import { TabletPartsContext, useController } from './round-context.ts';

const Ending = deferred(() => import('./ending.tsx'));
const EvidenceStep = deferred(() => import('./evidence-step.tsx'));

function Answering({ hand }: { hand: Hand }): ReactNode {
  const t = useWords();
  const { choose, moveOn } = useController();
  const parts = useContext(TabletPartsContext);
  const { Pad } = CONTROLS[hand.place.check.kind];
  return (
    <>
      <About hand={hand} />
      <div className="dock-pad">
        <Pad hand={hand} />
      </div>
      <div className="dock-actions">
        {!isCalculated(hand.place.check) && (
          <UnavailableButtons
            onChoose={(value) => choose(hand.place, { value, shown: hand.shown })}
          />
        )}
        {parts && <parts.Documents place={hand.place} folded />}
        <Button
          icon={SkipForward}
          aria-label={t('dock.skipCheck')}
          data-repeats
          onClick={() => moveOn(hand.place)}
        />
      </div>
    </>
  );
}

/** Shows the controls for the check in hand. It never changes size, so that the list beside it stays still. */
export function Dock(): ReactNode {
  const t = useWords();
  const hand = useSignal(useController().hand);
  const Step = hand?.step === 'evidence' ? EvidenceStep : Answering;
  return (
    <section className="dock" aria-label={t('dock.title')}>
      {hand ? <Step key={hand.key} hand={hand} /> : <Ending />}
    </section>
  );
}
