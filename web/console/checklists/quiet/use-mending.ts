import { useMemo, useState } from 'react';
import type { ChecklistContent } from '../../../../shared/checklists/checklist.ts';
import { DRAFT_PREFIX } from '../../drafts.ts';
import { keepStored, readStored } from '../../stored.ts';
import { type KeptMend, mendedContent, quietChecksIn, type Row, rowsOf } from './rows.ts';

export interface Mending {
  /** One for each check that is quiet without its mend, so that a row stays once it is mended. */
  rows: Row[];
  /** With the mends. */
  content: ChecklistContent | undefined;
  mends: KeptMend[];
  setMends(mends: KeptMend[]): void;
  /** False if the browser has no room, so that a reload would lose them. */
  isKept: boolean;
}

/** Mends lie over the content, which may change beneath them. They outlive a reload under `name`. */
export function useMending(name: string, base: ChecklistContent | undefined): Mending {
  const key = DRAFT_PREFIX.mends + name;
  const [mends, setState] = useState(() => readStored<KeptMend[]>(sessionStorage, key) ?? []);
  const [isKept, setKept] = useState(true);
  const quiets = useMemo(() => (base ? quietChecksIn(base) : []), [base]);
  const rows = useMemo(() => rowsOf(quiets, mends), [quiets, mends]);
  const content = useMemo(() => base && mendedContent(base, rows), [base, rows]);

  function setMends(next: KeptMend[]): void {
    setState(next);
    dropMends(name);
    setKept(next.length === 0 || keepStored(sessionStorage, key, next));
  }
  return { rows, content, mends, setMends, isKept };
}

export function dropMends(name: string): void {
  sessionStorage.removeItem(DRAFT_PREFIX.mends + name);
}
