import { valueCredit } from '../../../shared/answers/credits.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import type { Mirror } from '../../view/mirror.ts';
import { checklistVersion } from '../../view/rounds.ts';
import { decimalsIn, type EarlierReading } from './round-answers.ts';

const TREND_LENGTH = 8;

/** A check as it was in the version that an answer was given on, if this tablet has that version. */
export function checkAsAnswered(
  mirror: Mirror,
  { checklistId }: Pick<Round, 'checklistId'>,
  { id }: Check,
  { confirms }: AnswerView,
): Check | undefined {
  const number = confirms.at(-1)?.checklistVersion;
  const version = number && checklistVersion(mirror, checklistId, number);
  return version ? placesByCheck(version).get(id)?.check : undefined;
}

function endOf(round: Round | undefined): number {
  return round?.finished ? trustedTimeMs(round.finished) : Infinity;
}

function readingIn(mirror: Mirror, round: Round, check: Check): EarlierReading | undefined {
  const view = mirror.answer(round.id, check.id);
  const { value } = view;
  const [confirm] = view.confirms;
  if (!confirm || !value || !('reading' in value)) return undefined;
  const then = checkAsAnswered(mirror, round, check, view);
  if (!then || unitOf(then) !== unitOf(check)) return undefined;
  // A correction after finishing is of a reading that was taken during the round.
  const takenAtMs = Math.min(trustedTimeMs(valueCredit(confirm)), endOf(round));
  return { reading: value.reading, decimals: decimalsIn(view), takenAtMs };
}

/** Oldest first, by when each was taken. For a finished round, later readings are left out. */
export function earlierReadings(
  mirror: Mirror,
  check: Check,
  otherRounds: Round[],
  current: Round | undefined,
): EarlierReading[] {
  if (check.kind !== 'reading') return [];
  return otherRounds
    .flatMap((round) => readingIn(mirror, round, check) ?? [])
    .filter(({ takenAtMs }) => takenAtMs <= endOf(current))
    .sort((a, b) => a.takenAtMs - b.takenAtMs)
    .slice(-TREND_LENGTH);
}
