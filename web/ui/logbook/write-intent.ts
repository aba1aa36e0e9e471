import { type LogbookEntry, standing } from '../../../shared/logbook/kinds.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { Remarks } from '../findings/note-intent.ts';

/** An entry that is being corrected or struck out. */
export interface Revising {
  entry: LogbookEntry;
  strike: boolean;
}

export interface EntryFields extends Remarks {
  /** Undefined is now. */
  happenedAtMs?: number;
}

/** What a form starts with. Photos stay with the revision that added them. */
export function blankFields(revising?: Revising): EntryFields {
  if (!revising) return { note: '', photos: [] };
  const { entry, strike } = revising;
  const note = strike ? '' : (entry.revisions.findLast(({ struck }) => !struck)?.note ?? '');
  return { note, photos: [], happenedAtMs: standing(entry).happenedAtMs };
}

export function writeIntent(fields: EntryFields, revising?: Revising): Intent {
  const revises = revising && {
    id: revising.entry.id,
    number: standing(revising.entry).number + 1,
    struck: revising.strike || undefined,
  };
  return { kind: 'logbook.write', body: { ...fields, revises } };
}
