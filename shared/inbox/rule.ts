import { chainOf } from '../alerts/chain.ts';
import type { Channel } from '../alerts/channel.ts';
import type { Answer } from '../answers/answer.ts';
import type { Device } from '../devices/api.ts';
import { isSilent } from '../devices/silence.ts';
import { criticalIn, entryId, type Finding, type Sighting } from '../findings/finding.ts';
import type { Handover } from '../handover/handover.ts';
import type { Notice, NoticeKind } from '../notices/notice.ts';
import { type Oversight, reviewState } from '../rounds/oversight.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import type { TaskDetail } from '../tasks/api.ts';
import {
  isFinished,
  type Task,
  UNCHECKED_MS,
  UNDELIVERED_MS,
  unseenMismatches,
} from '../tasks/task.ts';
import { unreadBy } from '../tasks/unread.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import type { WindowState, WindowView } from '../windows/window.ts';
import {
  type Badness,
  isAtLeast,
  type Need,
  type Reason,
  type Urgency,
  worstFirst,
} from './need.ts';

// The one rule for what needs whom, and how badly: a function for each kind of subject, which gives
// nothing if nobody is needed. The console's inbox, the tablet's home, the handover and alerts read it.

function supervisor(reason: Reason, urgency: Urgency, sinceMs: number): Need {
  return { who: 'supervisor', reason, urgency, sinceMs };
}

/** A time in the future is from a wrong clock, and waiting for it could take a year. */
function hasWaited(sinceMs: number, nowMs: number, patienceMs: number): boolean {
  return Math.abs(nowMs - sinceMs) >= patienceMs;
}

/** A Fail or a report has no size. It counts as a reading that is this far past its limit. */
const UNMEASURED = 0.2;

/** As a share of the normal range or, where that has one end, of the limit. */
export function howFarPast(sighting: Sighting | undefined): number {
  if (!sighting?.excess) return UNMEASURED;
  const { excess, abnormal, normal, perDay, critical } = sighting;
  const { min, max } = (abnormal.startsWith('rate') ? perDay : (normal ?? critical?.limits)) ?? {};
  const scale = Math.abs((max ?? 0) - (min ?? 0));
  return scale > 0 ? Math.min(excess / scale, Number.MAX_VALUE) : UNMEASURED;
}

/** Its latest or, until it has been seen, the worst that was not corrected. A later 111 must not bury a 148. */
export function tellingSighting({ sightings, levels, attention }: Finding): Sighting | undefined {
  const stands = (sighting: Sighting): boolean =>
    !!attention && levels.some(({ requestId }) => requestId === entryId(sighting));
  const candidates = [...sightings.slice(-1), ...sightings.filter(stands)];
  return candidates.sort((a, b) => howFarPast(b) - howFarPast(a))[0];
}

/** For any finding, needed or not. One whose reading was corrected goes after those that stand. */
export function findingBadness(finding: Finding): Badness {
  const { severity, corrected, opened } = finding;
  const telling = tellingSighting(finding);
  const isCorrected = corrected && telling === finding.sightings.at(-1);
  return {
    urgency: criticalIn(finding) ? 'critical' : severity,
    weight: isCorrected ? -1 : howFarPast(telling),
    sinceMs: trustedTimeMs(opened),
  };
}

export function worstFindingsFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => worstFirst(findingBadness(a), findingBadness(b)));
}

/** Neither an operator's close nor another system's stands in for a supervisor's look. */
function whyRaised({ attention = 'new', raised, closed, keptOpen }: Finding): Reason {
  if (raised?.hasClose && closed?.stamp.tablet) return 'finding_operator_closed';
  if (raised?.hasClose && keptOpen) return 'finding_kept_open';
  return closed && attention !== 'commented' ? 'finding_closed' : `finding_${attention}`;
}

export function findingNeed(finding: Finding): Need | undefined {
  const { attention, raised, closed, assignee, overdueSinceMs, ownerLeftAtMs } = finding;
  const badness = findingBadness(finding);
  if (attention) {
    const sinceMs = attention === 'new' ? badness.sinceMs : (raised?.sinceMs ?? badness.sinceMs);
    return { ...badness, sinceMs, who: 'supervisor', reason: whyRaised(finding) };
  }
  if (!closed && ownerLeftAtMs)
    return { ...badness, who: 'supervisor', reason: 'finding_owner_left', sinceMs: ownerLeftAtMs };
  if (!closed && overdueSinceMs)
    return { ...badness, who: 'supervisor', reason: 'finding_overdue', sinceMs: overdueSinceMs };
  if (closed || assignee || !isAtLeast(badness.urgency, 'high')) return undefined;
  // It has been seen, so it goes after every High that has not.
  return { ...badness, who: 'supervisor', reason: 'finding_unowned', urgency: 'high', weight: -2 };
}

/** What a task needs of a supervisor. It may need an operator at the same time: see `operatorTaskNeed`. */
export function taskNeed(
  { task, claim, authorisations, handedOver }: TaskDetail,
  nowMs: number,
): Need | undefined {
  const need = (reason: Reason, sinceMs = trustedTimeMs(task.opened)): Need =>
    supervisor(reason, 'medium', sinceMs);
  const standing = authorisations.find(({ withdrawnAtMs }) => withdrawnAtMs === null);
  const unseen = unseenMismatches(task);
  // After a release the same part may be on order again, and then no unwanted one was fitted.
  const wantedKey = standing?.candidate.key;
  const unwanted = unseen.find(({ lateMatch, part }) => lateMatch && part?.key !== wantedKey);
  if (unwanted) return supervisor('task_late_match', 'high', unwanted.atMs);
  const [first] = unseen;
  if (first) return need(first.lateMatch ? 'task_late_match' : 'task_mismatch', first.atMs);
  if (isFinished(task)) return undefined;
  if (task.restored) return need('task_restored');
  if (claim?.state === 'revoked' || claim?.state === 'disabled') return need(`task_${claim.state}`);
  if (standing?.fault) return need('task_fault');

  if (!task.order)
    return task.status === 'WAITING_CONFIRMATION' ? need('task_decision') : undefined;
  if (handedOver) return need('task_handed_over', handedOver.atMs);
  const { state, sinceMs, waitUntilMs } = task.order;
  if (state === 'delivered') {
    const isLate = waitUntilMs ? nowMs >= waitUntilMs : hasWaited(sinceMs, nowMs, UNCHECKED_MS);
    return isLate ? need('task_unchecked', sinceMs) : undefined;
  }
  const stranded = claim?.state === 'lapsed' || hasWaited(sinceMs, nowMs, UNDELIVERED_MS);
  return stranded ? need('task_undelivered', sinceMs) : undefined;
}

/** What a task needs of one operator. It reads only the row, so a tablet can ask with no signal. */
export function operatorTaskNeed(task: Task, operatorId: string): Need | undefined {
  const need = (reason: Reason, sinceMs: number, urgency: Urgency = 'medium'): Need => ({
    ...{ reason, urgency, sinceMs },
    who: 'operator',
  });
  const { order, execution, restored } = task;
  const unread = unreadBy(task, operatorId);
  if (unread)
    return need('task_unread', unread.atMs, unread.kind === 'taken_over' ? 'low' : 'medium');
  if (!order || restored) return undefined;
  if (order.state === 'undelivered') return need('task_undelivered', order.sinceMs);
  return execution?.operator.id === operatorId ? need('task_unchecked', order.sinceMs) : undefined;
}

/** By then the next shift should have come. */
const HANDOVER_PATIENCE_MS = HOUR_MS;

/** Once one of the `others` that is later has been acknowledged, somebody has the shift. */
export function handoverNeed(
  { acknowledged, atMs }: Handover,
  nowMs: number,
  others: Handover[] = [],
): Need | undefined {
  if (acknowledged) return undefined;
  const isOvertaken = others.some((other) => other.acknowledged && other.atMs >= atMs);
  const who =
    !isOvertaken && hasWaited(atMs, nowMs, HANDOVER_PATIENCE_MS) ? 'supervisor' : 'operator';
  return { who, reason: 'handover_waiting', urgency: 'medium', sinceMs: atMs };
}

const CLOSED_WINDOWS: Partial<Record<WindowState, [Reason, Urgency]>> = {
  no_record: ['round_no_record', 'medium'],
  missed: ['round_missed', 'medium'],
  incomplete: ['round_incomplete', 'low'],
  late: ['round_late', 'low'],
};

export function windowNeed(
  window: Pick<WindowView, 'state' | 'overdue' | 'opensAtMs' | 'dueAtMs'>,
): Need | undefined {
  const { state, overdue, opensAtMs, dueAtMs } = window;
  if (state === 'due' || state === 'in_progress') {
    // It can still be walked, so it goes before the rounds that no longer can.
    if (overdue) return { ...supervisor('round_overdue', 'medium', dueAtMs), weight: UNMEASURED };
    return { who: 'operator', reason: 'round_due', urgency: 'low', sinceMs: opensAtMs };
  }
  const closed = CLOSED_WINDOWS[state];
  return closed && supervisor(...closed, dueAtMs);
}

export function roundNeed(oversight: Oversight, atMs: number): Need | undefined {
  if (oversight.unvouched.length > 0) return supervisor('round_unverified', 'low', atMs);
  if (reviewState(oversight) === 'amended') return supervisor('round_amended', 'low', atMs);
}

/** An abnormal answer in it has a finding too, which says how bad that is. */
export function conflictNeed({ conflicts }: Answer): Need | undefined {
  const urgency = conflicts.some(({ abnormal }) => abnormal) ? 'medium' : 'low';
  return conflicts[0] && supervisor('conflict', urgency, trustedTimeMs(conflicts[0]));
}

/** A rejected request may hold anything, and a note may be "Burning smell". */
const NOTICES: Record<Exclude<NoticeKind, 'window'>, Urgency> = {
  note: 'medium',
  unread: 'medium',
  rejected: 'medium',
  no_part: 'medium',
  skipped: 'low',
  unverified_handover: 'low',
};

/** A window's notice only keeps its place: `windowNeed` says how that stands now. */
export function noticeNeed({ kind, seen, atMs }: Notice): Need | undefined {
  return seen || kind === 'window' ? undefined : supervisor(kind, NOTICES[kind], atMs);
}

export function silenceNeed(unsent: number, sinceMs: number): Need {
  return supervisor('tablet_silent', unsent > 0 ? 'medium' : 'low', sinceMs);
}

export function tabletNeed(tablet: Device, nowMs: number): Need | undefined {
  const { unsent, lastHeardAtMs, enrolledAtMs } = tablet;
  if (!isSilent(tablet, nowMs)) return undefined;
  return silenceNeed(unsent, lastHeardAtMs ?? enrolledAtMs);
}

/** While a channel is down, whoever relies on it takes silence for health. */
export function channelNeed(
  { failure, lastSentAtMs, setAside }: Pick<Channel, 'failure' | 'lastSentAtMs' | 'setAside'>,
  nowMs: number,
): Need | undefined {
  const down = { who: 'admin', reason: 'channel_down', sinceMs: lastSentAtMs ?? nowMs } as const;
  if (failure) return { ...down, urgency: failure.kind === 'some_recipients' ? 'medium' : 'high' };
  const [first] = setAside;
  return (
    first && { who: 'admin', reason: 'alert_set_aside', urgency: 'medium', sinceMs: first.atMs }
  );
}

/** A site's first day with a tablet is for trying things out. */
const SETTING_UP_MS = DAY_MS;

/** For a real site: a High finding would reach nobody who is not looking at the console. */
export function alertingNeed(
  channels: Channel[],
  tablets: Device[],
  nowMs: number,
): Need | undefined {
  const { first, next } = chainOf(channels, 'finding.opened', 'high');
  const sinceMs = Math.min(...tablets.map(({ enrolledAtMs }) => enrolledAtMs));
  if (first.length + next.length > 0 || nowMs - sinceMs < SETTING_UP_MS) return undefined;
  return { who: 'admin', reason: 'nobody_alerted', urgency: 'low', sinceMs };
}

/** Needs that stand for as long as there is anything of their kind. */
export const STANDING_NEEDS = {
  unreached: { who: 'supervisor', reason: 'checks_unreached', urgency: 'low' },
  server: { who: 'admin', reason: 'server_trouble', urgency: 'medium' },
  waiting: { who: 'admin', reason: 'work_waiting', urgency: 'high' },
  recovery: { who: 'supervisor', reason: 'recovering', urgency: 'high' },
} as const satisfies Record<string, Omit<Need, 'sinceMs'>>;
