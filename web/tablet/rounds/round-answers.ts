import { type ConfirmBody, observationOf } from '../../../shared/answers/answer.ts';
import type { VersionOf } from '../../../shared/answers/as-answered.ts';
import { notePartsOf, valueCredit } from '../../../shared/answers/credits.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { Reading } from '../../../shared/readings/reading.ts';
import type { RoundState } from '../../../shared/rounds/progress.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import type { Photo } from '../../store/photos.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { SaveResult } from '../../view/recorder.ts';
import type { MeterState } from './meter-entry.ts';

/** Where one round's answers are kept: on a tablet the outbox, in a preview memory. */
export interface RoundAnswers {
  roundId: string;
  subscribe(listener: () => void): () => void;
  /** `view` and `state` return the same object until something changes, as React needs. */
  view(checkId: string): AnswerView;
  state(): RoundState;
  /** The last readings of a check's point in other rounds, in its own unit, in the order they were taken. */
  earlier(check: Check): Reading[];
  meter(check: Check): MeterState;
  /** The check itself, unless this answer was given on a version where it has another unit. */
  asAnswered(check: Check, view: AnswerView): Check;
  /** A preview has no versions. */
  versionOf?: VersionOf;
  finished(): boolean;
  save(confirms: RoundConfirm[], photos?: Photo[]): Promise<SaveResult>;
}

export interface RoundConfirm extends Omit<ConfirmBody, 'round'> {
  /** The checklist version that the value was given on, if not the one on screen. */
  onVersion?: number;
}

export interface Evidence {
  note: string | undefined;
  photos: string[];
}

export function decimalsIn({ confirms }: AnswerView): number | undefined {
  return confirms.at(-1)?.decimals;
}

/** The note and photos of an answer, gathered from all of its confirms. */
export function evidenceOf({ value, confirms }: AnswerView): Evidence {
  const { note, photos = [] } = observationOf(value, confirms);
  return { note, photos };
}

/** An answer's note, as the words of others and then this operator's own, which alone can be edited. */
export function splitNote(
  { confirms }: AnswerView,
  operatorId: string,
): { theirs: string; own: string } {
  const noted = confirms.findLast(({ note }) => note);
  if (!noted?.note) return { theirs: '', own: '' };
  const parts = notePartsOf(noted);
  // Only the last part can be changed without taking over those that follow it.
  const upTo = parts.at(parts.at(-1)?.by.id === operatorId ? -2 : -1)?.upTo ?? 0;
  return { theirs: noted.note.slice(0, upTo), own: noted.note.slice(upTo).trim() };
}

/** Who gave an answer's value, if that was not this operator. */
export function otherGiver(
  { value, confirms }: AnswerView,
  operatorId: string,
): string | undefined {
  const credit = value !== null && confirms[0] && valueCredit(confirms[0]);
  return credit && credit.by.id !== operatorId ? authorName(credit) : undefined;
}
