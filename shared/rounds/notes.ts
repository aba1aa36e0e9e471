import type { Confirm } from '../answers/answer.ts';
import type { RoundRef } from '../answers/round-ref.ts';
import type { ChecklistContent } from '../checklists/checklist.ts';
import type { Place } from '../checklists/places.ts';
import { recordedName } from '../checklists/told-apart.ts';
import { measureOf, sameValue } from '../checklists/value.ts';
import { namedBy } from '../equipment/entries.ts';
import { madeBy, type Notice } from '../notices/notice.ts';
import type { Stamped } from '../sync/kind.ts';

/** "Can't read" on a check that can be High or critical leaves a danger unknown. */
function leavesUnknown({ check }: Place, { value, credits }: Confirm): boolean {
  const severity = 'severity' in check ? check.severity : undefined;
  const matters = severity === 'high' || severity === 'critical' || !!measureOf(check)?.critical;
  return matters && sameValue(value, { unavailable: 'cannot_read' }) && !credits?.value;
}

/**
 * What an operator wrote or photographed beside an answer that opens no finding. Words and photos
 * that the confirm only carries over have had their notice.
 */
export function noteOn(roundId: string, place: Place, confirm: Confirm): Notice | undefined {
  const { note = '', photos, credits, abnormal, tablet } = confirm;
  if (!tablet || abnormal) return undefined;
  const hasNewWords = note.slice(credits?.notes?.at(-1)?.upTo).trim() !== '';
  const hasNewPhotos = photos?.some((sha256) => !credits?.photos?.[sha256]);
  const kind = leavesUnknown(place, confirm) ? 'unread' : 'note';
  if (kind === 'note' && !hasNewWords && !hasNewPhotos) return undefined;
  return {
    ...madeBy(confirm),
    ...{ kind, subject: roundId, checkId: place.check.id, photos },
    ...{ title: recordedName(place), place: place.section.title, text: note || undefined },
    equipmentId: namedBy(place.section, place.check),
  };
}

type Entry = Stamped<{
  round: RoundRef;
  sectionId?: string;
  text?: string;
  note?: string;
  reason?: string;
}>;

/** An operator's comment on a section, note on signing or reason for skipping. */
export function noteIn(
  { kind, body, stamp }: Entry,
  checklist: ChecklistContent,
): Notice | undefined {
  const text = body.text ?? body.note ?? body.reason;
  if (!stamp.tablet || !text?.trim()) return undefined;
  const section = checklist.sections.find(({ id }) => id === body.sectionId);
  return {
    ...madeBy(stamp),
    ...{ kind: kind === 'skip' ? 'skipped' : 'note', subject: body.round.id },
    ...{ title: checklist.title, place: section?.title, equipmentId: section?.id, text },
  };
}
