import type { Value } from '../../../shared/checklists/value.ts';
import type { TypedReplacement } from '../../../shared/readings/typed-replacement.ts';
import type { Photo } from '../../store/photos.ts';
import type { Drafts } from '../drafts/drafts.ts';
import type { OwnDrafts } from '../drafts/own-drafts.ts';

/** What an operator has given on a check, or on a section, and not saved. */
export interface CheckDraft {
  /** A reading's digits, a text answer, or a section's comment. */
  typed?: string;
  /** Save was tapped, and the question about the digits is still open. */
  questioned?: true;
  /** What was typed of a new meter, besides its reading. */
  replacement?: TypedReplacement;
  /** This operator's own words, without any that others have in the note. */
  note?: string;
  /** An answer that waits for a reason, or a photo answer that the disk refused. */
  tapped?: NonNullable<Value>;
  /** Photos that wait in the same way. */
  photos?: string[];
  reason?: string;
}

/** One operator's drafts in one round, by the id of their check or section. */
export interface RoundDrafts {
  operatorId: string;
  everyone: Drafts;
  nameOf(id: string): string;
  get(id: string): CheckDraft | undefined;
  /** A field that is given as undefined goes, and the draft goes with its last field. */
  amend(id: string, change: CheckDraft, photo?: Photo): void;
  discard(id: string): void;
  leftBy(id: string): string[];
}

export function roundDrafts(own: OwnDrafts, roundId: string): RoundDrafts {
  const nameOf = (id: string): string => `${roundId}/${id}`;
  const get = (id: string): CheckDraft | undefined => own.get(nameOf(id));
  return {
    operatorId: own.operatorId,
    everyone: own.everyone,
    nameOf,
    get,
    discard: (id) => own.set(nameOf(id), undefined),
    leftBy: (id) => own.leftBy(nameOf(id)),

    amend(id, change, photo) {
      const fields = Object.entries({ ...get(id), ...change }).filter(([, value]) =>
        Array.isArray(value) ? value.length > 0 : value !== undefined,
      );
      own.set(nameOf(id), fields.length > 0 ? Object.fromEntries(fields) : undefined, photo);
    },
  };
}
