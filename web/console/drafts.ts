import { keepStored, readStored } from './stored.ts';

// Unsaved work that the console keeps in this browser. It outlives a reload and a session that
// runs out, but it is one person's: it ends when they sign out, or when someone else signs in.

/** How the key of each kind of draft starts. */
export const DRAFT_PREFIX = {
  checklist: 'checklist-draft:',
  import: 'import:',
  mends: 'mends:',
  paper: 'paper/',
} as const;

const OWNER = 'drafts-owner';

function draftKeys(storage: Storage): string[] {
  const prefixes = Object.values(DRAFT_PREFIX);
  return Object.keys(storage).filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
}

function empty(storage: Storage): void {
  for (const key of [...draftKeys(storage), OWNER]) storage.removeItem(key);
}

export function countDrafts(): number {
  return draftKeys(localStorage).length + draftKeys(sessionStorage).length;
}

export function dropDrafts(): void {
  empty(localStorage);
  empty(sessionStorage);
}

/** Drafts that name no owner become this person's. */
export function claimDrafts(userId: string): void {
  for (const storage of [localStorage, sessionStorage]) {
    const owner = readStored<{ userId: string }>(storage, OWNER)?.userId;
    if (owner === userId) continue;
    if (owner) empty(storage);
    keepStored(storage, OWNER, { userId });
  }
}
