import { useEffect, useState } from 'react';
import type { Recalled } from '../../../shared/import/again/recall.ts';
import type { Settlements } from '../../../shared/import/draft/draft.ts';
import type { Mapping } from '../../../shared/import/mapping/mapping.ts';
import type { Sheet } from '../../../shared/import/sheet.ts';
import { dropMends } from '../checklists/quiet/use-mending.ts';
import { DRAFT_PREFIX } from '../drafts.ts';
import { keepStored, readStored } from '../stored.ts';

const MAX_UNDO_STEPS = 100;

/** All that the page holds. The draft is read from it. */
export interface OpenImport {
  /** New for each file that is read. */
  id: string;
  fileName: string;
  sheets: Sheet[];
  /** What "start again" goes back to. */
  guess: Mapping;
  mapping: Mapping;
  settlements: Settlements;
  /** The checklist that the file was taken to belong to. */
  targetId?: string;
  /** Whose kept mapping was tried on it. There is no news if it did not fit. */
  before?: { checklistId: string; news?: Omit<Recalled, 'mapping'> };
}

/** A step is missing when there is nothing for it to do. */
export interface MappingHistory {
  set(mapping: Mapping): void;
  undo?(): void;
  redo?(): void;
  restart?(): void;
}

interface KeptImport {
  open: OpenImport | undefined;
  /** A step that can be undone, as a paste by mistake must be. */
  setOpen(change: (old: OpenImport | undefined) => OpenImport | undefined): void;
  setSettlements(change: (old: Settlements) => Settlements): void;
  history: MappingHistory;
  drop(): void;
  isKept: boolean;
}

interface Steps {
  past: OpenImport[];
  open: OpenImport | undefined;
  future: OpenImport[];
}

/** Answers are no part of the history: those given since stay. */
function restored(step: OpenImport, now: OpenImport): OpenImport {
  return step.id === now.id ? { ...step, settlements: now.settlements } : step;
}

export function importKey(siteId: string, search: URLSearchParams): string {
  return `${DRAFT_PREFIX.import}${siteId}:${search.get('checklist') ?? ''}`;
}

/** Outlives a reload, but not its tab: the sheet's rows may hold passwords. */
export function useKeptImport(key: string): KeptImport {
  const [{ past, open, future }, setSteps] = useState((): Steps => {
    const kept = readStored<OpenImport>(sessionStorage, key);
    return { past: [], open: kept?.sheets && kept, future: [] };
  });
  const [tooLarge, setTooLarge] = useState<string>();
  const isKept = !open || open.id !== tooLarge;
  useEffect(() => {
    // If there is no room, nothing older must come back in its place.
    sessionStorage.removeItem(key);
    if (open && isKept && !keepStored(sessionStorage, key, open)) setTooLarge(open.id);
  }, [key, open, isKept]);

  const setOpen: KeptImport['setOpen'] = (change) =>
    setSteps((old) => ({
      past: old.open ? [...old.past, old.open].slice(-MAX_UNDO_STEPS) : [],
      open: change(old.open),
      future: [],
    }));
  const set = (mapping: Mapping): void => setOpen((old) => old && { ...old, mapping });
  const [before, after] = [past.at(-1), future[0]];
  const history: MappingHistory = { set };
  if (open && before) {
    history.undo = () =>
      setSteps({
        past: past.slice(0, -1),
        open: restored(before, open),
        future: [open, ...future],
      });
  }
  if (open && after) {
    history.redo = () =>
      setSteps({ past: [...past, open], open: restored(after, open), future: future.slice(1) });
  }
  if (open && open.mapping !== open.guess) history.restart = () => set(open.guess);

  return {
    ...{ open, setOpen, history, isKept },
    setSettlements: (change) =>
      setSteps((old) => ({
        ...old,
        open: old.open && { ...old.open, settlements: change(old.open.settlements) },
      })),
    drop(): void {
      sessionStorage.removeItem(key);
      dropMends(key);
      setSteps({ past: [], open: undefined, future: [] });
    },
  };
}
