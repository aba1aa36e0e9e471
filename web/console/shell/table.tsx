import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { useMay } from '../api.ts';

interface TableProps {
  columns: string[];
  /** Its rows end in `RowActions`. */
  actions?: boolean;
  children: ReactNode;
}

export function Table({ columns, actions, children }: TableProps): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  return (
    <div className="card flush table">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col">
                {column}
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

/** A cell of buttons, which a viewer does not see. */
export function RowActions({ children }: { children: ReactNode }): ReactNode {
  if (!useMay('supervisor')) return null;
  return (
    <td>
      <div className="row end row-actions">{children}</div>
    </td>
  );
}
