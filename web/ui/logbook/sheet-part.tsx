import type { ReactNode } from 'react';
import { ENTRIES_KEPT } from '../../../shared/logbook/kinds.ts';
import { Notice } from '../notice.tsx';
import { useWords } from '../words.ts';

interface SheetPartProps {
  /** How many entries were handed over, and how many of them `children` holds. */
  total: number;
  found: number;
  children: ReactNode;
}

/** The logbook on a handover's sheet. It says so if any entry may be missing. */
export function SheetPart({ total, found, children }: SheetPartProps): ReactNode {
  const t = useWords();
  return (
    <div className="stack">
      <h3>{total > 0 ? t('logbook.count', { count: total }) : t('logbook.title')}</h3>
      {total === 0 && <p className="muted">{t('logbook.noneNew')}</p>}
      {found < total && (
        <Notice tone="warn">{t('logbook.notHere', { count: total - found })}</Notice>
      )}
      {total >= ENTRIES_KEPT && (
        <Notice tone="warn">{t('logbook.kept', { count: ENTRIES_KEPT })}</Notice>
      )}
      {children}
    </div>
  );
}
