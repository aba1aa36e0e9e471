import { type ConfirmBody, observationOf } from '../../../shared/answers/answer.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import type { RoundState } from '../../../shared/rounds/progress.ts';
import type { Photo } from '../../store/photos.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { SaveResult } from '../../view/recorder.ts';

export interface EarlierReading {
  reading: number;
  decimals: number | undefined;
  takenAtMs: number;
}

/** Where one round's answers are kept: on a tablet the outbox, in a preview memory. */
export interface AnswerBook {
  roundId: string;
  subscribe(listener: () => void): () => void;
  /** These two keep their identity until the next change. */
  view(checkId: string): AnswerView;
  state(): RoundState;
  /** A check's last readings in other rounds, in its own unit, in the order they were taken. */
  earlier(check: Check): EarlierReading[];
  /** The check itself, unless this answer was given on a version where it has another unit. */
  asAnswered(check: Check, view: AnswerView): Check;
  finished(): boolean;
  save(confirms: RoundConfirm[], photos?: Photo[]): Promise<SaveResult>;
}

export interface RoundConfirm extends Omit<ConfirmBody, 'round'> {
  /** The checklist version that the value was given on, if not the one being walked. */
  onVersion?: number;
}

export interface Evidence {
  note: string | undefined;
  photos: string[];
}

export function decimalsIn({ confirms }: AnswerView): number | undefined {
  return confirms.at(-1)?.decimals;
}

/** The note and photos of an answer, from every confirm that stands behind it. */
export function evidenceOf({ value, confirms }: AnswerView): Evidence {
  const { note, photos = [] } = observationOf(value, confirms);
  return { note, photos };
}
