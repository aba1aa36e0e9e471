import { useEffect, useState } from 'react';
import { SECOND_MS } from '../../../shared/time.ts';
import type { SiteItem } from './use-inbox.ts';

// One tap puts an item away for everybody, so no row may slide under a finger that is on its way.

const LINGER_MS = 3 * SECOND_MS;
const SETTLING_MS = SECOND_MS;

export interface Steady {
  rows: (SiteItem & { isGone?: boolean })[];
  /** The rows have just moved, and take no taps. */
  isSettling: boolean;
}

function keysOf(rows: SiteItem[]): string {
  return rows.map(({ item }) => item.key).join();
}

/** Those that have left stay in their places, marked as gone. */
function withGone(before: Steady['rows'], items: SiteItem[]): Steady['rows'] {
  const keys = new Set(items.map(({ item }) => item.key));
  const rows: Steady['rows'] = [...items];
  before.forEach((row, index) => {
    if (!keys.has(row.item.key)) rows.splice(index, 0, { ...row, isGone: true });
  });
  return rows;
}

export function useSteady(items: SiteItem[]): Steady {
  const order = keysOf(items);
  const [held, setHeld] = useState({ order, rows: items as Steady['rows'] });
  const rows = withGone(held.rows, items);
  if (held.order !== order) setHeld({ order, rows });

  useEffect(() => {
    const timer = setInterval(() => {
      // A row's dialog would close with it.
      if (document.querySelector('dialog[open]')) return;
      setHeld((old) => ({ ...old, rows: old.rows.filter(({ isGone }) => !isGone) }));
      clearInterval(timer);
    }, LINGER_MS);
    return () => clearInterval(timer);
  }, [order]);

  const places = keysOf(rows);
  const [settled, setSettled] = useState(places);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(places), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [places]);
  return { rows, isSettling: settled !== places };
}
