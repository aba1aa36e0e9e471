import { type Confirm, verdictOf } from '../answers/answer.ts';
import { type Contribution, contributionsOf } from '../answers/contributions.ts';
import type { RoundRecord } from '../rounds/api.ts';
import type { RoundEntry } from '../rounds/kinds.ts';
import {
  assessRecord,
  inConflict,
  isAbnormal,
  type Line,
  linesOf,
  standsOut,
} from '../rounds/lines.ts';
import { roundTimeMs } from '../rounds/round.ts';
import type { Flag } from '../sync/stamp.ts';
import type { WindowState } from '../windows/window.ts';
import { type Badness, worstFirst } from './need.ts';

/** What a signer is told of a round before its details, worst first. */
export const CONCERNS = [
  'critical',
  'abnormal',
  'unread',
  'conflict',
  'unverified',
  'incomplete',
  'late',
  'skipped',
  'noted',
] as const;
export type Concern = (typeof CONCERNS)[number];

/** The others have a badge of their own. */
const DOUBTS: Flag[] = ['clock', 'disabled_operator'];

/** The little of a record that its signer must see. A sign-off deals with this, and no more. */
export interface ToSign extends Pick<RoundRecord, 'round' | 'oversight'> {
  /** Its window's, if it has one. */
  state: WindowState | undefined;
  concerns: Concern[];
  /** Worst first. */
  lines: Line[];
  /** Comments, notes on signing, and skips. */
  remarks: RoundEntry[];
  doubts: Flag[];
}

/** The notes, photos and reasons that people added to an answer. */
export function additionsTo({ answer }: Line): Contribution[] {
  return contributionsOf([...(answer?.standing ?? []), ...(answer?.conflicts ?? [])]).filter(
    ({ note, photos, credit }) => note || photos.length > 0 || credit.reason,
  );
}

function isCritical({ answer }: Line): boolean {
  return !!answer && !!verdictOf([...answer.standing, ...answer.conflicts]).critical;
}

function unreadIn({ answer }: Line): Confirm[] {
  return (answer?.standing ?? []).filter(
    ({ value }) => value && 'unavailable' in value && value.unavailable === 'cannot_read',
  );
}

function hasPhotos({ answer }: Line): boolean {
  return !!answer?.standing.some(({ photos }) => photos?.length);
}

export function toSign(record: RoundRecord, state?: WindowState): ToSign {
  const { round, oversight, entries, answers } = record;
  const rank = (line: Line): number => Number(isCritical(line)) + Number(isAbnormal(line));
  const lines = linesOf(record)
    .flat()
    .filter((line) => standsOut(line, oversight) || hasPhotos(line))
    .sort((a, b) => rank(b) - rank(a));
  const remarks = entries.filter(
    ({ kind, body }) => kind === 'comment' || kind === 'skip' || (kind === 'sign' && body.note),
  );
  const states = [state, assessRecord(record).assessment.state];
  const has: Record<Concern, boolean> = {
    critical: lines.some(isCritical),
    abnormal: lines.some((line) => isAbnormal(line) && !isCritical(line)),
    unread: lines.flatMap(unreadIn).length > 0,
    conflict: lines.some(inConflict),
    unverified: oversight.unvouched.length > 0,
    incomplete: states.includes('incomplete'),
    late: state === 'late',
    skipped: states.includes('skipped'),
    noted:
      remarks.some(({ kind }) => kind !== 'skip') ||
      lines.some((line) => additionsTo(line).length > 0),
  };
  const flags = answers.flatMap(({ standing }) => standing.flatMap((each) => each.flags ?? []));
  return {
    ...{ round, oversight, state, lines, remarks },
    concerns: CONCERNS.filter((concern) => has[concern]),
    doubts: DOUBTS.filter((flag) => flags.includes(flag)),
  };
}

function badnessOf({ round, concerns: [worst] }: ToSign): Badness {
  return {
    urgency: worst === 'critical' ? 'critical' : 'low',
    weight: worst ? CONCERNS.length - CONCERNS.indexOf(worst) : 0,
    sinceMs: roundTimeMs(round),
  };
}

export function worstRoundsFirst<Shown extends ToSign>(rounds: Shown[]): Shown[] {
  return rounds.toSorted((a, b) => worstFirst(badnessOf(a), badnessOf(b)));
}

/** Takes what the signer has just read out of the inbox. An id that has no notice does no harm. */
export function seeing({
  round,
  state,
  lines,
  remarks,
}: ToSign): { kind: 'notice.see'; body: { noticeId: string } }[] {
  const notes = lines.flatMap(additionsTo).map(({ credit }) => credit);
  const ids = [...notes, ...lines.flatMap(unreadIn), ...remarks.map(({ stamp }) => stamp)]
    .filter(({ tablet }) => tablet)
    .map(({ requestId }) => requestId);
  if (state === 'late' || state === 'incomplete') ids.push(round.id);
  return [...new Set(ids)].map((noticeId) => ({ kind: 'notice.see', body: { noticeId } }));
}
