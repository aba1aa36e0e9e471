import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { areaAt, contains, overlaps } from '../../../../shared/import/mapping/areas.ts';
import type { Block } from '../../../../shared/import/mapping/mapping.ts';
import type { Area } from '../../../../shared/import/sheet.ts';
import { useWords } from '../../../ui/words.ts';
import { EdgeCell, RowCells } from './cells.tsx';
import type { Layout } from './layout.ts';
import { blockAt, type Paint } from './paint.ts';
import { afterKey, cellArea, type Selection } from './selection.ts';
import { type Edges, usePointing } from './use-pointing.ts';

/** Drawn beyond what is in view, so that scrolling shows no gap. */
const MARGIN_PX = 240;

interface SheetGridProps {
  layout: Layout;
  edges: Edges;
  paint: Paint;
  selection: Selection;
  areas: Area[];
  /** The table that the cursor is in. */
  current: Block | undefined;
  /** What an offer would change. */
  alike: Area[];
  hintId: string;
  select(change: (old: Selection) => Selection): void;
  /** For a key that does not move the cursor. */
  onKeyDown(event: KeyboardEvent): void;
}

function scrollToShow(start: number, size: number, scrolled: number, room: number): number {
  // Of a cell that is larger than the view, any part will do.
  if (size > room && start < scrolled + room && start + size > scrolled) return scrolled;
  return Math.min(start, Math.max(scrolled, start + size - room));
}

/** Only what is in view is drawn. Focus stays on the grid, which names the cursor's cell. */
export function SheetGrid(props: SheetGridProps): ReactNode {
  const { layout, edges, paint, selection, areas, current, alike, select } = props;
  const { sheet, rows, columns } = layout;
  const t = useWords();
  const ref = useRef<HTMLDivElement>(null);
  const cursorId = useId();
  const pointing = usePointing(layout, edges, select);
  const [view, setView] = useState({ x: 0, y: 0, width: 0, height: 0 });
  const measure = (grid: HTMLElement): void =>
    setView({
      x: grid.scrollLeft,
      y: grid.scrollTop,
      width: grid.clientWidth - edges.widthPx,
      height: grid.clientHeight - edges.heightPx,
    });

  useLayoutEffect(() => {
    const grid = ref.current;
    if (!grid) return;
    const observer = new ResizeObserver(() => measure(grid));
    observer.observe(grid);
    return () => observer.disconnect();
  }, [edges]);

  const { cursor, whole } = selection;
  const box = ({ top, left, bottom, right }: Area) => ({
    top: rows.startOf(top),
    left: columns.startOf(left),
    height: rows.sizeOf(top, bottom),
    width: columns.sizeOf(left, right),
  });
  const cursorArea = cellArea(layout, cursor);
  const cursorBox = box(whole ? areaAt(cursor.row, cursor.column) : cursorArea);

  // It scrolls only when the cursor is set, so she can look elsewhere.
  useLayoutEffect(() => {
    const grid = ref.current;
    if (!grid) return;
    const { top, left, height, width } = cursorBox;
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = grid;
    grid.scrollTop = scrollToShow(top, height, scrollTop, clientHeight - edges.heightPx);
    grid.scrollLeft = scrollToShow(left, width, scrollLeft, clientWidth - edges.widthPx);
    measure(grid);
  }, [cursor]);

  const withCursor = (indexes: number[], index: number): number[] =>
    [...new Set([...indexes, index])].sort((a, b) => a - b);
  const nearRows = rows.between(view.y - MARGIN_PX, view.y + view.height + MARGIN_PX);
  const nearColumns = columns.between(view.x - MARGIN_PX, view.x + view.width + MARGIN_PX);
  const drawnRows = withCursor(nearRows, cursor.row);
  const drawnColumns = withCursor(nearColumns, cursor.column);
  const inView = {
    top: rows.indexAt(view.y),
    left: columns.indexAt(view.x),
    bottom: rows.indexAt(view.y + view.height),
    right: columns.indexAt(view.x + view.width),
  };
  const near = { top: nearRows[0] ?? 0, left: 0, bottom: nearRows.at(-1) ?? 0, right: Infinity };
  const cursorRow = { ...near, top: cursor.row, bottom: cursor.row };
  const merges = sheet.merges?.filter((m) => overlaps(m, near) || overlaps(m, cursorRow)) ?? [];

  function edge(side: 'row' | 'column', index: number): ReactNode {
    const strip =
      side === 'row'
        ? { ...inView, top: index, bottom: index }
        : { ...inView, left: index, right: index };
    // Tables above or beside each other share an edge. It speaks for the one with the cursor.
    const block = blockAt(current ? [current, ...paint.blocks] : paint.blocks, strip);
    const isSelected = areas.some((area) =>
      side === 'row'
        ? area.top <= index && index <= area.bottom && whole !== 'columns'
        : area.left <= index && index <= area.right && whole !== 'rows',
    );
    const role = block && paint.edge(block, side, index);
    return <EdgeCell key={index} {...{ layout, side, index, isSelected }} edge={role} />;
  }

  const frames = (name: string, all: Area[]): ReactNode =>
    all
      .filter((area) => overlaps(area, near))
      .map((area, at) => <div key={at} className={name} style={box(area)} />);
  const sizes = {
    '--edge-width': `${edges.widthPx}px`,
    '--edge-height': `${edges.heightPx}px`,
    width: edges.widthPx + columns.size,
    height: edges.heightPx + rows.size,
  } as CSSProperties;

  return (
    // biome-ignore-start lint/a11y/useSemanticElements: a table cannot draw only the cells in view.
    // biome-ignore-start lint/a11y/useFocusableInteractive: focus stays on the grid.
    <div
      ref={ref}
      role="grid"
      className="sheet"
      tabIndex={0}
      aria-label={t('import.source')}
      aria-describedby={props.hintId}
      aria-multiselectable
      aria-readonly
      aria-rowcount={rows.last + 2}
      aria-colcount={columns.last + 2}
      aria-activedescendant={`${cursorId}${cursorArea.top}-${cursorArea.left}`}
      onScroll={(event) => measure(event.currentTarget)}
      onKeyDown={(event) => {
        const next = event.altKey ? undefined : afterKey(layout, selection, event);
        if (!next) return props.onKeyDown(event);
        event.preventDefault();
        select(() => next);
      }}
      {...pointing}
    >
      <div className="sheet-canvas" style={sizes}>
        <div role="row" aria-rowindex={1} className="sheet-letters">
          <div role="columnheader" aria-colindex={1} className="sheet-corner">
            <span className="visually-hidden">{t('import.row')}</span>
          </div>
          {drawnColumns.map((column) => edge('column', column))}
        </div>
        {drawnRows.map((row, at) => (
          <div
            key={row}
            role="row"
            aria-rowindex={row + 2}
            className="sheet-row"
            style={{ top: edges.heightPx + rows.startOf(row), height: rows.sizeOf(row) }}
          >
            {edge('row', row)}
            <RowCells
              {...{ layout, paint, row, cursorId }}
              columns={drawnColumns}
              rowBefore={drawnRows[at - 1] ?? -1}
              merges={merges.filter(({ top, bottom }) => top <= row && row <= bottom)}
              isSelected={(cell) => areas.some((area) => contains(area, cell))}
            />
          </div>
        ))}
        <div className="sheet-frames" aria-hidden>
          {frames(
            'sheet-table',
            paint.blocks.map(({ area }) => area),
          )}
          {frames('sheet-alike', alike)}
          {frames('sheet-selected', areas)}
          <div className="sheet-cursor" style={cursorBox}>
            <div className="sheet-handle" />
          </div>
        </div>
      </div>
    </div>
    // biome-ignore-end lint/a11y/useFocusableInteractive: as above.
    // biome-ignore-end lint/a11y/useSemanticElements: as above.
  );
}
