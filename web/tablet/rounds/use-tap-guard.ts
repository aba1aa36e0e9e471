import { type DOMAttributes, useRef } from 'react';
import { DOUBLE_TAP_MS } from '../double-tap.ts';

/** Half the distance between the centres of two neighbouring controls. */
const SAME_SPOT_PX = 34;

interface Tap {
  button: Element;
  x: number;
  y: number;
  atMs: number;
}

/** A button marked `data-repeats`, such as a digit or Skip, answers nothing and is tapped in runs. */
function isSlip(first: Tap, second: Tap): boolean {
  const isRun =
    first.button.matches('[data-repeats]') &&
    second.button.matches('[data-repeats], [type="submit"]');
  return (
    second.button !== first.button &&
    !isRun &&
    second.atMs - first.atMs < DOUBLE_TAP_MS &&
    Math.hypot(second.x - first.x, second.y - first.y) < SAME_SPOT_PX
  );
}

/**
 * A glove often taps twice, and a key can be held down. By the second time the screen has moved on,
 * and what is now in that spot belongs to a check that nobody has looked at.
 */
export function useTapGuard(): DOMAttributes<HTMLElement> {
  const lastTap = useRef<Tap>(undefined);
  const lastKey = useRef('');
  return {
    onClickCapture(event) {
      const { clientX: x, clientY: y, timeStamp: atMs, detail: tapCount } = event;
      // From the keyboard.
      if (tapCount === 0) return;
      const button = (event.target as Element).closest('button');
      const tap = button ? { button, x, y, atMs } : undefined;
      lastKey.current = '';
      if (tap && lastTap.current && isSlip(lastTap.current, tap)) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        lastTap.current = tap;
      }
    },

    onInputCapture() {
      lastTap.current = undefined;
    },

    onKeyDownCapture(event) {
      const { key, repeat, target } = event;
      // A scanner's Enter must not press whichever button has the focus.
      const endsScan = target instanceof HTMLButtonElement && /^\p{Nd}$/u.test(lastKey.current);
      const isHeld = repeat && !(target instanceof HTMLTextAreaElement);
      if (key === 'Enter' && (isHeld || endsScan)) event.preventDefault();
      else lastKey.current = key;
    },
  };
}
