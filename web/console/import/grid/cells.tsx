// biome-ignore-all lint/a11y/useSemanticElements: a table cannot draw only the cells in view.
// biome-ignore-all lint/a11y/useFocusableInteractive: focus stays on the grid.
import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { areaAt, columnName } from '../../../../shared/import/mapping/areas.ts';
import type { Area } from '../../../../shared/import/sheet.ts';
import { useWords } from '../../../ui/words.ts';
import { type Layout, linesIn, reachOf, widthOfText } from './layout.ts';
import type { Edge, Paint } from './paint.ts';

interface EdgeCellProps {
  layout: Layout;
  side: 'row' | 'column';
  index: number;
  edge: Edge | undefined;
  isSelected: boolean;
}

/** A row's number or a column's letter, and what it was taken for. */
export function EdgeCell({ layout, side, index, edge, isSelected }: EdgeCellProps): ReactNode {
  const t = useWords();
  const { sheet, filled, columns } = layout;
  const isRow = side === 'row';
  const isHidden = isRow ? filled.get(index)?.isHidden : sheet.hiddenColumns?.includes(index);
  const attributes = {
    className: 'sheet-edge',
    'data-tint': edge?.tint,
    'data-selected': isSelected,
    title: [edge?.name, isHidden && t('import.hidden')].filter(Boolean).join(' · '),
  };
  const content = (
    <>
      <b>
        {isRow ? index + 1 : columnName(index)}
        {isHidden && <EyeOff role="img" aria-label={t('import.hidden')} />}
      </b>{' '}
      <span>{edge?.name}</span>
    </>
  );
  return isRow ? (
    <div role="rowheader" aria-colindex={1} {...attributes}>
      {content}
    </div>
  ) : (
    <div
      role="columnheader"
      aria-colindex={index + 2}
      style={{ marginLeft: columns.startOf(index), width: columns.sizeOf(index) }}
      {...attributes}
    >
      {content}
    </div>
  );
}

interface RowCellsProps {
  layout: Layout;
  paint: Paint;
  row: number;
  columns: number[];
  /** The last that is drawn above it. A merged cell belongs to the first of its rows that is drawn. */
  rowBefore: number;
  /** Those that cover part of the row. */
  merges: Area[];
  cursorId: string;
  isSelected(cell: Area): boolean;
}

export function RowCells(props: RowCellsProps): ReactNode {
  const { layout, paint, row, rowBefore, merges, cursorId, isSelected } = props;
  const { rows, columns, filled, sheet } = layout;
  const t = useWords();

  return props.columns.map((column, at) => {
    const merge = merges.find(({ left, right }) => left <= column && column <= right);
    if (merge && (merge.top <= rowBefore || merge.left <= (props.columns[at - 1] ?? -1)))
      return null;
    const area = merge ?? areaAt(row, column);
    const { top, left, bottom, right } = area;
    const { cells = [], isHidden } = filled.get(top) ?? {};
    const text = cells[left];
    const [width, height] = [columns.sizeOf(left, right), rows.sizeOf(top, bottom)];
    const lastFree = Math.min(
      columns.last,
      ...merges.map((m) => (m.left > left ? m.left - 1 : Infinity)),
    );
    const room = merge ? width : columns.sizeOf(left, reachOf(cells, left, lastFree));
    const tint = paint.cell(top, left, Boolean(text));
    return (
      <div
        key={left}
        id={`${cursorId}${top}-${left}`}
        role="gridcell"
        aria-colindex={left + 2}
        aria-colspan={merge && right - left + 1}
        aria-rowspan={merge && bottom - row + 1}
        aria-selected={isSelected(area)}
        aria-description={tint === 'unread' ? t('import.notRead') : undefined}
        className="sheet-cell"
        data-tint={tint}
        data-hidden={isHidden || sheet.hiddenColumns?.includes(left) || undefined}
        title={text}
        style={{
          marginLeft: columns.startOf(left),
          top: rows.startOf(top) - rows.startOf(row),
          width,
          height,
        }}
      >
        {text && (
          <span
            dir="auto"
            className="sheet-words"
            style={{
              width: Math.min(room, Math.max(widthOfText(text) * 1.4, merge ? 0 : width)) - 1,
              WebkitLineClamp: linesIn(height),
            }}
          >
            {text}
          </span>
        )}
      </div>
    );
  });
}
