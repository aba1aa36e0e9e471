import { type LogbookEntry, type Revision, standing } from '../../../shared/logbook/kinds.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { tidied } from '../../../shared/text.ts';
import type { Remarks } from '../findings/note-intent.ts';

/** An entry that is being corrected or struck out. */
export interface Revising {
  entry: LogbookEntry;
  strike: boolean;
}

export interface EntryFields extends Remarks, Pick<LogbookEntry, 'equipmentId' | 'place'> {
  /** Undefined is now. */
  happenedAtMs?: number;
  /** What a correction's form started with. The entry may change while the form is open. */
  seen?: Pick<Revision, 'note' | 'happenedAtMs' | 'struck'>;
}

/** What a form starts with. Photos stay with the revision that added them. */
export function blankFields(revising?: Revising): EntryFields {
  if (!revising) return { note: '', photos: [] };
  const { entry, strike } = revising;
  const note = strike ? '' : (entry.revisions.findLast(({ struck }) => !struck)?.note ?? '');
  const { happenedAtMs, struck } = standing(entry);
  return { note, photos: [], happenedAtMs, seen: { note, happenedAtMs, struck } };
}

function unchanged(fields: EntryFields, revising: Revising): Revision['keeps'] {
  const { seen = blankFields(revising).seen } = fields;
  if (!seen || revising.strike) return ['happenedAtMs'];
  const keeps: Revision['keeps'] = [];
  // Correcting a struck entry writes its words anew.
  if (!seen.struck && tidied(fields.note) === tidied(seen.note)) keeps.push('note');
  if (fields.happenedAtMs === seen.happenedAtMs) keeps.push('happenedAtMs');
  return keeps;
}

export function writeIntent(fields: EntryFields, revising?: Revising): Intent {
  const { note, photos, happenedAtMs, equipmentId, place } = fields;
  const revises = revising && {
    id: revising.entry.id,
    number: standing(revising.entry).number + 1,
    struck: revising.strike || undefined,
    keeps: unchanged(fields, revising),
  };
  return {
    kind: 'logbook.write',
    body: { note, photos, happenedAtMs, equipmentId, place, revises },
  };
}
