import { checkAsAnswered, type VersionOf } from '../../../shared/answers/as-answered.ts';
import { valueCredit } from '../../../shared/answers/credits.ts';
import type { Check } from '../../../shared/checklists/checklist.ts';
import { measureOf } from '../../../shared/checklists/value.ts';
import { unitOf } from '../../../shared/checklists/value-text.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Mirror } from '../../view/mirror.ts';
import type { EarlierReading } from './round-answers.ts';

const TREND_LENGTH = 8;

function endOf(round: Round | undefined): number {
  return round?.finished ? trustedTimeMs(round.finished) : Infinity;
}

function readingIn(
  mirror: Mirror,
  versionOf: VersionOf,
  round: Round,
  check: Check,
): EarlierReading | undefined {
  const view = mirror.answer(round.id, check.id);
  const { value } = view;
  const [first] = view.confirms;
  const last = view.confirms.at(-1);
  if (!first || !last || !value || !('reading' in value)) return undefined;
  // Without its version, the reading's unit is unknown.
  if (!versionOf(last.checklistVersion)) return undefined;
  if (unitOf(checkAsAnswered(versionOf, check, last)) !== unitOf(check)) return undefined;
  // A correction after finishing is of a reading that was taken during the round.
  const takenAtMs = Math.min(trustedTimeMs(valueCredit(first)), endOf(round));
  return { reading: value.reading, decimals: last.decimals, takenAtMs };
}

/** Oldest first, by when each was taken. For a finished round, later readings are left out. */
export function earlierReadings(
  mirror: Mirror,
  versionOf: VersionOf,
  check: Check,
  otherRounds: Round[],
  current: Round | undefined,
): EarlierReading[] {
  if (!measureOf(check)) return [];
  return otherRounds
    .flatMap((round) => readingIn(mirror, versionOf, round, check) ?? [])
    .filter(({ takenAtMs }) => takenAtMs <= endOf(current))
    .sort((a, b) => a.takenAtMs - b.takenAtMs)
    .slice(-TREND_LENGTH);
}
