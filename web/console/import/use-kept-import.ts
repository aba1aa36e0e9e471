import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import type { Draft, Settlements } from '../../../shared/import/draft.ts';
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

const PREFIX = 'import:';

/** Outlives a reload, but not its tab: the sheet's rows may hold passwords. */
export function useKeptImport(name: string): KeptImport {
  const key = PREFIX + name;
  const [open, setOpen] = useState(() => readStored<OpenImport>(sessionStorage, key));
  const [isKept, setKept] = useState(true);
  useEffect(() => {
    // If there is no room, nothing older must come back in its place.
    sessionStorage.removeItem(key);
    setKept(!open || keepStored(sessionStorage, key, open));
  }, [key, open]);
  function drop(): void {
    sessionStorage.removeItem(key);
    setOpen(undefined);
  }
  return { open, setOpen, drop, isKept };
}

/** They are not for whoever signs in next. */
export function dropImports(): void {
  for (const key of Object.keys(sessionStorage)) {
    if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
  }
}
