import type { ChecklistVersion } from '../checklists/checklist.ts';
import { checksOf } from '../checklists/checklist.ts';
import { measureOf } from '../checklists/value.ts';
import type { ReplicatedRow } from '../sync/row-set.ts';
import { type Reading, type ReadRound, readingIn } from './reading.ts';

/** For each point: enough to see which way it is going. */
export const READINGS_KEPT = 8;

/** What tablets keep of a checklist's rounds once those have left them (S11). */
export interface Summary {
  checklistId: string;
  /** By check, oldest first. */
  readings: Record<string, Reading[]>;
}

export const summaryRow: ReplicatedRow<'summary', Summary> = { name: 'summary', since: 2 };

/** Oldest first, by when each was taken. */
export function latestReadings(readings: Reading[]): Reading[] {
  return [...readings].sort((a, b) => a.atMs - b.atMs).slice(-READINGS_KEPT);
}

/** A check's readings in a summary and in whole rounds. A round that is in both has the say. */
export function readingsOf(
  checkId: string,
  summary: Summary | undefined,
  rounds: ReadRound[],
): Reading[] {
  const isWhole = ({ roundId }: Reading): boolean => rounds.some(({ id }) => id === roundId);
  return [
    ...(summary?.readings[checkId] ?? []).filter((reading) => !isWhole(reading)),
    ...rounds.flatMap((round) => readingIn(round, checkId) ?? []),
  ];
}

/** The summary once these rounds have left. It holds only checks that the latest version has. */
export function summarise(
  latest: ChecklistVersion,
  before: Summary | undefined,
  leaving: ReadRound[],
): Summary {
  const readings = checksOf(latest)
    .filter(measureOf)
    .map(({ id }) => [id, latestReadings(readingsOf(id, before, leaving))] as const)
    .filter(([, kept]) => kept.length > 0);
  return { checklistId: latest.id, readings: Object.fromEntries(readings) };
}
