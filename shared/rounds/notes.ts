import type { Confirm } from '../answers/answer.ts';
import type { ChecklistContent } from '../checklists/checklist.ts';
import type { Place } from '../checklists/places.ts';
import { recordedName } from '../checklists/told-apart.ts';
import { madeBy, type Notice } from '../notices/notice.ts';
import type { RoundEntry } from './kinds.ts';

/**
 * What an operator wrote or photographed beside an answer that opens no finding. Words and photos
 * that the confirm only carries over have had their notice.
 */
export function noteOn(roundId: string, place: Place, confirm: Confirm): Notice | undefined {
  const { note = '', photos, credits, abnormal, tablet } = confirm;
  if (!tablet || abnormal) return undefined;
  const hasNewWords = note.slice(credits?.notes?.at(-1)?.upTo).trim() !== '';
  const hasNewPhotos = photos?.some((sha256) => !credits?.photos?.[sha256]);
  if (!hasNewWords && !hasNewPhotos) return undefined;
  return {
    ...madeBy(confirm),
    ...{ kind: 'note', subject: roundId, checkId: place.check.id, photos },
    ...{ title: recordedName(place), place: place.section.title, text: note || undefined },
  };
}

function wordsOf({ kind, body }: RoundEntry): string | undefined {
  if (kind === 'comment') return body.text;
  if (kind === 'skip') return body.reason;
  return kind === 'sign' ? body.note : undefined;
}

/** An operator's comment on a section, note on signing or reason for skipping. */
export function noteIn(entry: RoundEntry, checklist: ChecklistContent): Notice | undefined {
  const { kind, body, stamp } = entry;
  const text = wordsOf(entry);
  if (!stamp.tablet || !text?.trim()) return undefined;
  const section = checklist.sections.find(({ id }) => kind === 'comment' && id === body.sectionId);
  return {
    ...madeBy(stamp),
    ...{ kind: kind === 'skip' ? 'skipped' : 'note', subject: body.round.id },
    ...{ title: checklist.title, place: section?.title, text },
  };
}
