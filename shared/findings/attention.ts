import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { type Cause, entryId, type Finding, type FindingEntry } from './finding.ts';

// A finding is raised by news from the plant, and waits until a supervisor has seen that news.

const LATER_IDS_KEPT = 4;

/** A `remark` needs a supervisor's eye but is no worse: a comment, a note or a photo. */
export type News = Cause | 'remark';

export function isSameTablet(a: Stamp, b: Stamp): boolean {
  return !!a.tablet && a.tablet.id === b.tablet?.id;
}

/** An answer that is typed in from paper has no tablet either, but it is an operator's word. */
export function isBySupervisor(entry: FindingEntry): boolean {
  return !entry.stamp.tablet && !('roundId' in entry);
}

/** Makes `id` the evidence that a view of the finding is known by. With `atMs`, the fault was there then. */
export function withEvidence(finding: Finding, id: string, atMs = 0): Finding {
  const { lastEvidence, raised } = finding;
  const laterIds = [...(raised?.laterIds ?? []), id].slice(-LATER_IDS_KEPT);
  return {
    ...finding,
    lastEvidence: { requestId: id, atMs: Math.max(atMs, lastEvidence?.atMs ?? 0) },
    raised: raised && { ...raised, laterIds },
  };
}

function attentionFor({ attention }: Finding, news: News): Finding['attention'] {
  if (news === 'remark') return attention ?? 'commented';
  return news === 'opened' ? 'new' : 'worsened';
}

/** Puts the finding before the supervisors, whoever had seen it before. */
export function raise(finding: Finding, entry: FindingEntry, news: News): Finding {
  const [requestId, atMs] = [entryId(entry), entry.stamp.receivedAtMs];
  const waitingSinceMs = finding.raised?.sinceMs ?? finding.opened.receivedAtMs;
  const hasClose = entry.kind === 'close' || (finding.attention && finding.raised?.hasClose);
  return {
    ...withEvidence(finding, requestId),
    attention: attentionFor(finding, news),
    raised: { requestId, atMs, sinceMs: finding.attention ? waitingSinceMs : atMs, hasClose },
    seen: undefined,
  };
}

export function markSeen(finding: Finding, stamp: Stamp): Finding {
  return { ...finding, attention: undefined, seen: finding.seen ?? stamp };
}

/**
 * Whether the person who acts had seen what last raised the finding. `evidenceId` is the
 * `lastEvidence` of their view. A program that gives none is taken to have seen all there is.
 */
export function sawLastRaising(finding: Finding, stamp: Stamp, evidenceId?: string): boolean {
  const { raised, sightings, actions } = finding;
  if (!raised || evidenceId === raised.requestId) return true;
  if (stamp.tablet) {
    const raiser = [...sightings, ...actions].find((entry) => entryId(entry) === raised.requestId);
    if (raiser && isSameTablet(raiser.stamp, stamp)) return true;
    // The evidence that it names may be its own, which was still in its outbox.
    if (raised.atMs > trustedTimeMs(stamp)) return false;
  }
  return !evidenceId || !!raised.laterIds?.includes(evidenceId);
}

/**
 * Whether the person who closes had seen a supervisor's last direction. `directionId` is the one in
 * their view, or null if that had none. A 0.1.0 tablet names none, so its time must tell.
 */
export function sawLastDirection(
  { lastDirection: last }: Finding,
  stamp: Stamp,
  directionId?: string | null,
): boolean {
  if (!last || last.requestId === directionId) return true;
  if (!stamp.tablet) return directionId === undefined || last.by.id === stamp.by.id;
  return directionId === undefined && last.receivedAtMs <= trustedTimeMs(stamp);
}
