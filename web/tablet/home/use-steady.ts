import { type DOMAttributes, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { DOUBLE_TAP_MS } from '../double-tap.ts';

/**
 * Keeps news from moving a screen under the finger. `news` is held back while a finger is down. A
 * finger that lands just after `layoutOf` has changed was aimed at what was there before, so its
 * tap does nothing. Put the handlers around all that can move.
 */
export function useSteady<News>(
  news: News,
  layoutOf: (news: News) => string,
): [News, DOMAttributes<HTMLElement>] {
  const [held, setHeld] = useState<News>();
  const shown = held ?? news;
  const layout = layoutOf(shown);
  const drawn = useRef({ layout, atMs: -Infinity });
  const isStale = useRef(false);
  const release = useRef<ReturnType<typeof setTimeout>>(undefined);

  useLayoutEffect(() => {
    if (drawn.current.layout !== layout) drawn.current = { layout, atMs: performance.now() };
  }, [layout]);
  useEffect(() => () => clearTimeout(release.current), []);

  /** Not at once, since the click comes after the finger has lifted. */
  function lift(): void {
    clearTimeout(release.current);
    release.current = setTimeout(() => setHeld(undefined), DOUBLE_TAP_MS / 2);
  }

  return [
    shown,
    {
      onPointerDownCapture({ pointerType, target }) {
        // A dialog lies over the screen, and does not move with it.
        const isFinger = pointerType === 'touch' && !(target as Element).closest('dialog');
        isStale.current = isFinger && performance.now() - drawn.current.atMs < DOUBLE_TAP_MS;
        if (!isFinger) return;
        clearTimeout(release.current);
        setHeld(shown);
      },
      onPointerUpCapture: lift,
      onPointerCancelCapture: lift,
      onClickCapture(event) {
        // From the keyboard, `detail` is 0.
        if (!isStale.current || event.detail === 0) return;
        event.preventDefault();
        event.stopPropagation();
      },
    },
  ];
}
