import { type Answer, hadPartIn } from '../answers/answer.ts';
import type { Action, Finding } from '../findings/finding.ts';
import type { Handover } from '../handover/handover.ts';
import { isInCrew } from '../operators/crews.ts';
import type { Round } from '../rounds/round.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import { DAY_MS } from '../time.ts';
import type { WindowView } from '../windows/window.ts';
import { isAtLeast, type Need } from './need.ts';
import { conflictNeed, findingBadness, findingNeed, handoverNeed, windowNeed } from './rule.ts';

// What of the rule falls to the operator who holds a tablet. Some of it is a supervisor's as well: an
// overdue round can still be walked, and a finding that nobody has seen can be phoned in.

export interface OnShift {
  operatorId: string;
  tabletId?: string;
  crews?: string[];
  /** The replies that this operator has read on this tablet. */
  readIds?: string[];
}

/** It may change how the rounds are walked, so it goes before them. */
export function handoverOnShift(
  handover: Handover,
  { operatorId }: OnShift,
  nowMs: number,
): Need | undefined {
  const need = handoverNeed(handover, nowMs);
  return need && handover.from.id !== operatorId ? { ...need, weight: 1 } : undefined;
}

export function findingOnShift(finding: Finding): Need | undefined {
  const need = finding.attention && !finding.closed ? findingNeed(finding) : undefined;
  return need && isAtLeast(need.urgency, 'high') ? need : undefined;
}

/** How long a reply waits for an operator who had a part in the finding, and for any other. */
const OWN_REPLY_MS = 3 * DAY_MS;
const OTHER_REPLY_MS = DAY_MS;

/** What has come back about a finding, by the ids of which a tablet keeps who has read it. */
export function replyIds({ lastWord, keptOpen, closed }: Finding): string[] {
  return [lastWord, keptOpen, closed].flatMap((reply) => reply?.stamp.requestId ?? []);
}

function hadPartInFinding({ opened, sightings, actions }: Finding, operatorId: string): boolean {
  const stamps = [opened, ...[...sightings, ...actions].map(({ stamp }) => stamp)];
  return stamps.some(({ by }) => by.id === operatorId);
}

/**
 * A supervisor's words on an open finding are for whoever is on shift, since they may be an order.
 * What became of a close is for those who had a part in the finding.
 */
export function replyOnShift(
  finding: Finding,
  { operatorId, readIds }: OnShift,
  nowMs: number,
): Need | undefined {
  const { lastWord, keptOpen, closed } = finding;
  const isOwn = hadPartInFinding(finding, operatorId);
  const fromMs = nowMs - (isOwn ? OWN_REPLY_MS : OTHER_REPLY_MS);
  const isUnread = (reply: Action | undefined): reply is Action =>
    !!reply && reply.stamp.receivedAtMs > fromMs && !readIds?.includes(reply.stamp.requestId);
  const { urgency } = findingBadness(finding);
  const pressing = (reason: Need['reason'], { stamp }: Action): Need => ({
    ...{ who: 'operator', reason, sinceMs: stamp.receivedAtMs },
    urgency: urgency === 'low' ? 'medium' : urgency,
    weight: Number.MAX_VALUE,
  });

  if (isOwn && isUnread(keptOpen)) return pressing('finding_kept_open', keptOpen);
  // A close ends what was said before it.
  const stands = !closed || (isOwn && (lastWord?.stamp.seq ?? 0) > closed.stamp.seq);
  if (stands && isUnread(lastWord)) return pressing('finding_answered', lastWord);
  if (!isOwn || !isUnread(closed) || closed.stamp.by.id === operatorId) return undefined;
  const sinceMs = closed.stamp.receivedAtMs;
  return { who: 'operator', reason: 'finding_done', urgency: 'low', sinceMs };
}

/** The operator's crews come first, then what is anybody's, then what is another crew's. */
export function windowOnShift(window: WindowView, { crews }: OnShift): Need | undefined {
  const need = windowNeed(window);
  if (need?.reason !== 'round_due' && need?.reason !== 'round_overdue') return undefined;
  const byDue = { ...need, sinceMs: window.dueAtMs };
  if (isInCrew(crews, window.crew)) return { ...byDue, weight: need.weight ?? 3 };
  if (window.crew) return { ...byDue, urgency: 'low', weight: 1 };
  return { ...byDue, weight: need.weight ?? 2 };
}

/** For a round that no open window asks for. The fresher it is, the likelier it is to be wanted. */
export function unfinishedOnShift(round: Round, nowMs: number): Need | undefined {
  if (round.finished || round.skipped || round.unwalked) return undefined;
  const sinceMs = trustedTimeMs(round.started);
  const weight = DAY_MS / (DAY_MS + Math.max(1, nowMs - sinceMs));
  return { who: 'operator', reason: 'round_unfinished', urgency: 'low', weight, sinceMs };
}

/** Only one that this operator or this tablet had a part in. */
export function conflictOnShift(
  answer: Answer,
  { operatorId, tabletId }: OnShift,
): Need | undefined {
  return hadPartIn(answer, operatorId, tabletId) ? conflictNeed(answer) : undefined;
}
