import type { Drafts } from '../drafts/drafts.ts';

/** Where a round was left on this tablet. All operators share it, so whoever takes over starts there. */
export interface Bookmark {
  /** Undefined at the end of the round. */
  checkId: string | undefined;
  /** After an abnormal answer, a check may ask for a note or a photo. */
  step: 'answer' | 'evidence';
}

const NAME = 'bookmarks';
const NOBODY = '';
const ROUNDS_MARKED = 10;

/** By round id, the most recent last. */
function bookmarksIn(drafts: Drafts): Record<string, Bookmark> {
  return (drafts.named(NAME)[0]?.fields ?? {}) as Record<string, Bookmark>;
}

export function bookmarkOf(drafts: Drafts, roundId: string): Bookmark | undefined {
  return bookmarksIn(drafts)[roundId];
}

export function setBookmark(drafts: Drafts, roundId: string, bookmark: Bookmark): void {
  const others = Object.entries(bookmarksIn(drafts)).filter(([id]) => id !== roundId);
  const fields = Object.fromEntries([...others, [roundId, bookmark]].slice(-ROUNDS_MARKED));
  drafts.set([NOBODY, NAME], { operatorId: NOBODY, name: NAME, fields });
}
