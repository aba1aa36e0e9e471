import type { ComponentType, ReactNode } from 'react';
import type { CheckKind } from '../../../shared/checks/kinds.ts';
import { deferred } from '../deferred.tsx';
import { type ControlProps, OptionButtons, PhotoButton, TypedValue } from './answer-controls.tsx';
import { CalculatedValue } from './calculated.tsx';
import type { Hand } from './controller.ts';
import { ReadingPad } from './reading-pad.tsx';
import { useAnswerView } from './round-context.ts';
import { useFocusOnMount } from './use-focus-on-mount.ts';

const TextPad = deferred(() => import('./text-pad.tsx'));

interface Controls {
  /** On the check's line in the list. */
  Line: ComponentType<ControlProps>;
  /** In the dock, while the check is in hand. */
  Pad: ComponentType<{ hand: Hand }>;
  /** The answer takes effort to give again, so Untick asks first. */
  asksToUntick: boolean;
}

/** How each kind of check is answered on a tablet. */
export const CONTROLS: Record<CheckKind, Controls> = {
  status: { Line: OptionButtons, Pad: SameAsLine, asksToUntick: false },
  reading: { Line: TypedValue, Pad: ReadingPad, asksToUntick: false },
  calculated: { Line: CalculatedValue, Pad: SameAsLine, asksToUntick: false },
  choice: { Line: OptionButtons, Pad: SameAsLine, asksToUntick: false },
  text: { Line: TypedValue, Pad: TextPad, asksToUntick: true },
  photo: { Line: PhotoButton, Pad: SameAsLine, asksToUntick: true },
};

export function AnswerControls({ place, view }: ControlProps): ReactNode {
  const { Line } = CONTROLS[place.check.kind];
  return (
    <div className="answer-controls">
      <Line place={place} view={view} />
    </div>
  );
}

function SameAsLine({ hand }: { hand: Hand }): ReactNode {
  const view = useAnswerView(hand.place.check);
  return (
    <div ref={useFocusOnMount(hand)} tabIndex={-1} className="dock-buttons">
      <AnswerControls place={hand.place} view={view} />
    </div>
  );
}
