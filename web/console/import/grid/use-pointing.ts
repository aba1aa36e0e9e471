import { type DOMAttributes, type PointerEvent, useEffect, useRef } from 'react';
import type { Layout } from './layout.ts';
import { type Cell, type Selection, selectionAt, toggled } from './selection.ts';

/** How often a drag that is held beyond an edge goes on by itself. */
const CREEP_MS = 60;

export interface Edges {
  /** Of the row numbers. */
  widthPx: number;
  /** Of the column letters. */
  heightPx: number;
}

/**
 * Click, drag, Shift+click and Ctrl+click. A finger that drags scrolls, so it selects by a tap, and
 * widens the selection by its handle.
 */
export function usePointing(
  layout: Layout,
  edges: Edges,
  select: (change: (old: Selection) => Selection) => void,
): DOMAttributes<HTMLDivElement> {
  const drag = useRef<{ x: number; y: number; timer: number }>(undefined);
  const tap = useRef(false);
  function stop(): void {
    clearInterval(drag.current?.timer);
    drag.current = undefined;
    tap.current = false;
  }
  useEffect(() => () => clearInterval(drag.current?.timer), []);

  function hit(grid: HTMLElement, x: number, y: number): Cell & { whole: Selection['whole'] } {
    const box = grid.getBoundingClientRect();
    const [left, top] = [x - box.left - edges.widthPx, y - box.top - edges.heightPx];
    const isOnEdge = left < 0 !== top < 0;
    // A press on an edge is of what is in view. A drag over one goes on to what is beneath it.
    const least = drag.current ? -Infinity : 0;
    return {
      row: layout.rows.indexAt(Math.max(top, least) + grid.scrollTop),
      column: layout.columns.indexAt(Math.max(left, least) + grid.scrollLeft),
      whole: isOnEdge ? (left < 0 ? 'rows' : 'columns') : undefined,
    };
  }

  function follow(grid: HTMLElement): void {
    if (!drag.current) return;
    const { row, column } = hit(grid, drag.current.x, drag.current.y);
    select((old) => {
      const cursor = {
        row: old.whole === 'columns' ? old.cursor.row : row,
        column: old.whole === 'rows' ? old.cursor.column : column,
      };
      const isSame = cursor.row === old.cursor.row && cursor.column === old.cursor.column;
      return isSame ? old : { ...old, cursor };
    });
  }

  function press(event: PointerEvent<HTMLElement>): void {
    const { whole, ...cell } = hit(event.currentTarget, event.clientX, event.clientY);
    const { shiftKey, ctrlKey, metaKey } = event;
    const isCorner = (event.target as Element).closest('.sheet-corner');
    const last = { row: layout.rows.last, column: layout.columns.last };
    select((old) => {
      if (isCorner) return { ...selectionAt(last), cursor: { row: 0, column: 0 } };
      if (shiftKey) return { ...old, cursor: cell, whole };
      const range = { anchor: cell, cursor: cell, whole };
      return ctrlKey || metaKey ? toggled(layout, old, range) : selectionAt(cell, whole);
    });
  }

  return {
    onPointerDown(event) {
      const { currentTarget: grid, clientX: x, clientY: y } = event;
      const target = event.target as Element;
      // The scroll bars are the grid itself.
      if (event.button !== 0 || target === grid) return;
      stop();
      const isHandle = target.closest('.sheet-handle');
      tap.current = event.pointerType === 'touch' && !isHandle;
      if (tap.current) return;
      if (!isHandle) press(event);
      grid.setPointerCapture(event.pointerId);
      drag.current = { x, y, timer: 0 };
    },
    onPointerMove({ currentTarget: grid, clientX: x, clientY: y }) {
      const held = drag.current;
      // A hand that shakes during a click has not begun to drag.
      if (!held || (!held.timer && Math.hypot(x - held.x, y - held.y) < 5)) return;
      const timer = held.timer || window.setInterval(() => follow(grid), CREEP_MS);
      drag.current = { x, y, timer };
      follow(grid);
    },
    onPointerUp(event) {
      if (tap.current) press(event);
      stop();
    },
    onPointerCancel: stop,
  };
}
