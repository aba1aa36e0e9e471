import type { CSSProperties, ReactNode } from 'react';
import type { Label } from '../../../shared/words/words.ts';
import { useWords } from '../../ui/words.ts';
import './table.css';
import { useMay } from '../api.ts';
import type { ListedProps } from './loaded.tsx';
import { Listed } from './loaded.tsx';

interface TableProps {
  columns: Label[];
  /** Its rows end in `RowActions`. */
  actions?: boolean;
  className?: string;
  children: ReactNode;
}

export function Table({ columns, actions, className, children }: TableProps): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  // On a phone a row is a stack of cells, and the style sheet puts its column's name beside each.
  const names = columns.map((column, index) => [
    `--column-${index + 1}`,
    JSON.stringify(t(column)),
  ]);
  return (
    <div className="card flush table" style={Object.fromEntries(names) as CSSProperties}>
      <table className={className}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {t(column)}
              </th>
            ))}
            {actions && mayAct && (
              <th scope="col">
                <span className="visually-hidden">{t('common.actions')}</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

interface ListTableProps<Item> extends Omit<ListedProps<Item> & TableProps, 'children'> {
  row(item: Item): ReactNode;
}

export function ListTable<Item>({ query, empty, row, ...table }: ListTableProps<Item>): ReactNode {
  return (
    <Listed {...{ query, empty }}>{(items) => <Table {...table}>{items.map(row)}</Table>}</Listed>
  );
}

/** A cell of buttons, which a viewer does not see. */
export function RowActions({ children }: { children: ReactNode }): ReactNode {
  if (!useMay('supervisor')) return null;
  return (
    <td className="actions-cell">
      <div className="row end row-actions">{children}</div>
    </td>
  );
}
