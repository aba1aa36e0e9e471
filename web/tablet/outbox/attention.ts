import { type Answer, hadPartIn } from '../../../shared/answers/answer.ts';
import type { PhotoState } from '../../store/database.ts';
import type { Entry } from '../../store/entry.ts';
import type { EntryTest, Mirror } from '../../view/mirror.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useMirror } from '../context.ts';
import { useKept } from '../session/kept.ts';
import { useSession } from '../session/session.ts';

export const NOTED = 'noted';
/** One failure may be the network's. */
const STUCK_AFTER_FAILURES = 3;

/** What an operator has seen and can do no more about. The banner stops counting it. */
export interface Noted {
  rejected: string[];
  unreadable: number;
  otherSites: string[];
}

export interface Attention {
  /** The site's, since any operator may settle one. `ownConflicts` come first. */
  conflicts: Answer[];
  /** Those that this tablet or its operator had a part in. Only these are counted. */
  ownConflicts: Answer[];
  rejected: Entry[];
  /** What there is to note now, and how much of it is new. */
  toNote: Noted;
  unnoted: number;
  total: number;
}

export function isStuck({ failures = 0 }: Entry | PhotoState): boolean {
  return failures >= STUCK_AFTER_FAILURES;
}

const isRejected: EntryTest = ({ receipt }) => receipt?.outcome === 'rejected';
const isStuckHere: EntryTest = (entry, { link }) =>
  !entry.receipt && entry.siteId === link?.siteId && isStuck(entry);

function countNew(now: string[], noted: string[] | undefined): number {
  const known = new Set(noted);
  return now.filter((each) => !known.has(each)).length;
}

export function openConflicts(mirror: Mirror): Answer[] {
  return mirror.rows('answer').filter(
    // A choice that is still on this tablet has settled it, as far as its operator is concerned.
    ({ conflicts, roundId, checkId }) =>
      conflicts.length > 0 && mirror.answer(roundId, checkId).conflicts.length > 0,
  );
}

/** All that will not come right by waiting for signal. */
export function useAttention(): Attention {
  const mirror = useMirror();
  const operatorId = useSession()?.operatorId;
  const noted = useKept<Noted>(NOTED);
  const { photos, elsewhere } = waitingWork(mirror);
  const conflicts = openConflicts(mirror);
  const ownConflicts = conflicts.filter((each) =>
    hadPartIn(each, operatorId, mirror.link?.deviceId),
  );
  const rejected = mirror.entriesWhere(isRejected);
  const toNote = {
    rejected: rejected.map(({ sha256 }) => sha256),
    unreadable: mirror.unreadable,
    otherSites: [...elsewhere.keys()],
  };
  const unnoted =
    countNew(toNote.rejected, noted?.rejected) +
    countNew(toNote.otherSites, noted?.otherSites) +
    Math.max(0, toNote.unreadable - (noted?.unreadable ?? 0));
  const stuck = mirror.entriesWhere(isStuckHere).length + photos.filter(isStuck).length;
  return {
    conflicts: [...new Set([...ownConflicts, ...conflicts])],
    ...{ ownConflicts, rejected, toNote, unnoted },
    total: ownConflicts.length + stuck + unnoted,
  };
}
