import { type RefObject, useLayoutEffect } from 'react';
import type { RoundController } from './controller.ts';

/**
 * The list scrolls by itself only when the next check is out of sight, and then by a page. When
 * something above the check in hand grows, such as a conflict or a finding, that check stays put.
 */
export function useSteadyScroll(
  listRef: RefObject<HTMLElement | null>,
  hand: RoundController['hand'],
): void {
  useLayoutEffect(() => {
    const list = listRef.current;
    if (!list?.firstElementChild) return;
    let pinned: { line: Element; topPx: number; scrollTopPx: number } | undefined;
    // A jump lasts until its check is drawn, and the rows around it have their true heights.
    let aiming = false;
    let settling = 0;

    const lineInHand = (): Element | null =>
      list.querySelector(`[data-check="${hand.get()?.place.check.id}"]`);
    const topOf = (element: Element): number =>
      element.getBoundingClientRect().top - list.getBoundingClientRect().top;
    const inSight = (line: Element): boolean =>
      topOf(line) >= 0 && topOf(line) + line.clientHeight <= list.clientHeight;

    const pin = (): void => {
      const line = lineInHand();
      const topPx = line ? topOf(line) : -1;
      const visible = line && topPx >= 0 && topPx < list.clientHeight;
      pinned = visible ? { line, topPx, scrollTopPx: list.scrollTop } : undefined;
    };

    const aim = (): void => {
      const line = lineInHand();
      if (!line) return;
      // What is just above stays in sight: the last answer's state, or the section's title.
      const context = line.closest('.check-row')?.previousElementSibling ?? line;
      const spare = Math.max(0, list.clientHeight - line.clientHeight);
      list.scrollTop += Math.max(topOf(context), topOf(line) - spare);
      cancelAnimationFrame(settling);
      settling = requestAnimationFrame(() => {
        settling = requestAnimationFrame(() => {
          aiming = false;
        });
      });
    };

    const follow = (): void => {
      const line = lineInHand();
      cancelAnimationFrame(settling);
      aiming = hand.get()?.scrollTo === true && !(line && inSight(line));
      if (aiming) aim();
      pin();
    };

    const onScroll = (): void => {
      if (list.scrollTop !== pinned?.scrollTopPx) pin();
    };
    let { clientWidth: widthPx, clientHeight: heightPx } = list;
    const sizes = new ResizeObserver(() => {
      const resized = heightPx !== list.clientHeight;
      const turned = widthPx !== list.clientWidth;
      ({ clientWidth: widthPx, clientHeight: heightPx } = list);
      if (!aiming && pinned) list.scrollTop += topOf(pinned.line) - pinned.topPx;
      // The screen has been turned, or a keypad or a keyboard has come up over the check in hand.
      aiming ||= turned || (resized && pinned !== undefined && !inSight(pinned.line));
      if (aiming) aim();
      pin();
    });

    follow();
    sizes.observe(list);
    sizes.observe(list.firstElementChild);
    list.addEventListener('scroll', onScroll, { passive: true });
    const unsubscribe = hand.subscribe(follow);
    return () => {
      sizes.disconnect();
      list.removeEventListener('scroll', onScroll);
      unsubscribe();
    };
  }, [listRef, hand]);
}
