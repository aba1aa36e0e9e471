import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import type { Draft, Settlements } from '../../../shared/import/draft.ts';
import { dropMends } from '../checklists/quiet/use-mending.ts';
import { DRAFT_PREFIX } from '../drafts.ts';
import { keepStored, readStored } from '../stored.ts';

export interface OpenImport {
  fileName: string;
  draft: Draft;
  settlements: Settlements;
}

interface KeptImport {
  open: OpenImport | undefined;
  setOpen: Dispatch<SetStateAction<OpenImport | undefined>>;
  drop(): void;
  isKept: boolean;
}

export function importKey(siteId: string, search: URLSearchParams): string {
  return `${DRAFT_PREFIX.import}${siteId}:${search.get('checklist') ?? ''}`;
}

/** Outlives a reload, but not its tab: the sheet's rows may hold passwords. */
export function useKeptImport(key: string): KeptImport {
  const [open, setOpen] = useState(() => readStored<OpenImport>(sessionStorage, key));
  const [isKept, setKept] = useState(true);
  useEffect(() => {
    // If there is no room, nothing older must come back in its place.
    sessionStorage.removeItem(key);
    setKept(!open || keepStored(sessionStorage, key, open));
  }, [key, open]);
  function drop(): void {
    sessionStorage.removeItem(key);
    dropMends(key);
    setOpen(undefined);
  }
  return { open, setOpen, drop, isKept };
}
