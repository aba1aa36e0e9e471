import { useMemo, useState, useSyncExternalStore } from 'react';
import type { Draft } from '../../../../shared/import/draft/draft.ts';
import type { Mapping } from '../../../../shared/import/mapping/mapping.ts';
import type { Area, Sheet, Source } from '../../../../shared/import/sheet.ts';
import { type Layout, layOut } from './layout.ts';
import { areasOf, type Selection, selectionAt } from './selection.ts';
import type { Edges } from './use-pointing.ts';

const NARROW = '(width <= 40rem)';
const WIDE_EDGES: Edges = { widthPx: 120, heightPx: 44 };
const NARROW_EDGES: Edges = { widthPx: 88, heightPx: 44 };
/** With no room for roles. */
const BARE_EDGES: Edges = { widthPx: 32, heightPx: 19 };
const NO_SHEET: Sheet = { name: '', rows: [] };

/** Which sheet is showing, and what is selected in it. */
export interface SheetView {
  layout: Layout;
  edges: Edges;
  selection: Selection;
  areas: Area[];
  /** The selection was made in the result, which therefore stays where it is. */
  isFromResult: boolean;
  select(change: (old: Selection) => Selection): void;
  openSheet(sheet: Sheet): void;
  show(source: Source): void;
}

function watchWidth(onChange: () => void): () => void {
  const query = matchMedia(NARROW);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

const AT_START = selectionAt({ row: 0, column: 0 });

export function checksBySheet(draft: Draft | undefined): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { source } of draft?.sections.flatMap(({ checks }) => checks) ?? [])
    counts.set(source.sheet, (counts.get(source.sheet) ?? 0) + 1);
  return counts;
}

/** It opens on the sheet with the most checks. */
export function useSheetView(sheets: Sheet[], mapping: Mapping, draft?: Draft): SheetView {
  const isNarrow = useSyncExternalStore(watchWidth, () => matchMedia(NARROW).matches);
  const [{ sheet, selection, isFromResult }, setState] = useState(() => {
    const counts = checksBySheet(draft);
    const rank = ({ name, isHidden }: Sheet): number => counts.get(name) ?? (isHidden ? -1 : 0);
    const [sheet = NO_SHEET] = sheets.toSorted((a, b) => rank(b) - rank(a));
    return { sheet, selection: AT_START, isFromResult: false };
  });
  const layout = useMemo(() => layOut(sheet, isNarrow), [sheet, isNarrow]);
  const areas = useMemo(() => areasOf(layout, selection), [layout, selection]);
  return {
    ...{ layout, selection, areas, isFromResult },
    edges: mapping.isXlsForm ? BARE_EDGES : isNarrow ? NARROW_EDGES : WIDE_EDGES,
    select: (change) =>
      setState((old) => {
        const next = change(old.selection);
        return next === old.selection ? old : { ...old, selection: next, isFromResult: false };
      }),
    openSheet: (next) => setState({ sheet: next, selection: AT_START, isFromResult: false }),
    show({ sheet: name, row, column }) {
      const next = sheets.find((each) => each.name === name) ?? sheet;
      const cells = next.rows.find(({ source }) => source.row === row)?.cells ?? [];
      const at = column ? column - 1 : Math.max(0, cells.findIndex(Boolean));
      const selection = selectionAt({ row: row - 1, column: at });
      setState({ sheet: next, selection, isFromResult: true });
    },
  };
}
