import { checkKey } from '../checklists/places.ts';
import { checksOfPoint, registerRow } from '../equipment/register.ts';
import { changesBetween } from '../log/changes.ts';
import type { ArchivedRow, RowDefinition, RowKey, RowSet } from '../sync/row-set.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { MINUTE_MS } from '../time.ts';
import { isBySupervisor, isSameTablet, type News, raise } from './attention.ts';
import type { FindingEvents } from './events.ts';
import {
  type Cause,
  criticalIn,
  entryId,
  type Finding,
  type FindingEntry,
  type FindingRef,
  findingRef,
  isMoreSevere,
  type Repeat,
} from './finding.ts';
import { bearsOnJob, jobOf } from './job.ts';

/** A finding can be found by its check, and by the request behind each of its latest entries. */
export const findingRow: ArchivedRow<'finding', Finding> = {
  name: 'finding',
  since: 1,
  group: 'findings',
  indexKeys: ({ check, sightings, actions }) => [
    ...(check ? [checkKey(check)] : []),
    ...[...sightings, ...actions].map(entryId),
  ],
};

/** How many closed findings a tablet carries, beside all the open ones. */
export const CLOSED_KEPT = 50;

/** A finding's id, under each id that stands for it: a tablet knows it by that of its own answer. */
export const findingNameRow: RowDefinition<'findingName', string> = { name: 'findingName' };

/** A finding's whole history. Each entry is put under its finding's id, and none is read back. */
export const findingEntryRow: RowDefinition<'findingEntry', FindingEntry> = {
  name: 'findingEntry',
};

/** A clock may be this slow without being flagged, and must not hide a fault that has come back. */
const SLOW_CLOCK_MS = 5 * MINUTE_MS;

const EVENT_TYPES = {
  sighting: 'finding.seen',
  correction: 'finding.corrected',
  report: 'finding.reported',
  comment: 'finding.commented',
  rate: 'finding.rated',
  assign: 'finding.assigned',
  set_due: 'finding.due_set',
  link: 'finding.linked',
  send: 'finding.sent',
  acknowledge: 'finding.acknowledged',
  close: 'finding.closed',
  reopen: 'finding.reopened',
} as const;

/** What `findingNamed` reads for these ids, and `latestFinding` for this check. */
export function findingReads(ids: string[], check?: FindingRef['check']): RowKey[] {
  const findingKeys = check ? [...ids, checkKey(check)] : ids;
  return [
    ...ids.map((id): RowKey => [findingNameRow, id]),
    ...findingKeys.map((key): RowKey => [findingRow, key]),
    [registerRow, ''],
  ];
}

/** The finding that lists this request among its latest entries. */
export function findingShowing(rows: RowSet, requestId: string): Finding | undefined {
  return rows.find(findingRow, requestId)[0];
}

/** A tablet pulls no names, so there a finding is known by its entries. */
export function findingNamed(rows: RowSet, id: string): Finding | undefined {
  return rows.get(findingRow, rows.get(findingNameRow, id) ?? id) ?? findingShowing(rows, id);
}

/** Makes `name` stand for the finding, unless it already stands for one. */
export function nameFinding(rows: RowSet, name: string, { id }: Finding): void {
  if (!rows.get(findingNameRow, name)) rows.put(findingNameRow, name, id);
}

export function closedAtMs({ closed }: Finding): number {
  return closed ? trustedTimeMs(closed.stamp) : Infinity;
}

/**
 * The open finding of the check's point or, with none, the one that was closed last. After a merge
 * a point may have two open, and each check then keeps to its own.
 */
export function latestFinding(rows: RowSet, check: FindingRef['check']): Finding | undefined {
  if (!check) return undefined;
  let latest: Finding | undefined;
  for (const each of [check, ...checksOfPoint(rows.get(registerRow, ''), check)])
    for (const finding of rows.find(findingRow, checkKey(each)))
      if (!latest || closedAtMs(finding) > closedAtMs(latest)) latest = finding;
  return latest;
}

/** One answer that was then corrected was a slip, so what follows it is no repeat of it. */
function repeatOf(earlier: Finding): Repeat | undefined {
  const { id, severity, closed, corrected, timesSeen, repeats } = earlier;
  if (!closed || (corrected && timesSeen === 1)) return repeats;
  return { id, severity, closed, count: (repeats?.count ?? 0) + 1 };
}

/** A fault that comes back is at least as severe as it was when it was closed. */
function newFinding(ref: FindingRef, opened: Stamp, earlier: Finding | undefined): Finding {
  const repeats = earlier && repeatOf(earlier);
  const { severity } = repeats && isMoreSevere(repeats.severity, ref.severity) ? repeats : ref;
  const blank = { timesSeen: 0, sightings: [], actions: [], levels: [] };
  return { ...ref, ...blank, severity, opened, repeats };
}

/** The finding that a request belongs to. If that is a new one, `addEntry` stores it. */
export function findingFor(
  rows: RowSet,
  ref: FindingRef,
  stamp: Stamp,
  knownAtMs = trustedTimeMs(stamp),
): Finding {
  const latest = latestFinding(rows, ref.check);
  const wasOpen = latest && knownAtMs < closedAtMs(latest) - SLOW_CLOCK_MS;
  const finding = findingNamed(rows, ref.id) ?? (wasOpen ? latest : newFinding(ref, stamp, latest));
  nameFinding(rows, ref.id, finding);
  // A comment may have arrived first, and created it.
  return finding.id === stamp.requestId ? { ...finding, opened: stamp } : finding;
}

function emitEvent(rows: RowSet, finding: Finding, entry: FindingEntry, cause?: Cause): void {
  const { id: subject, ...ref } = findingRef(finding);
  const found = changesBetween(rows.get(findingRow, subject) ?? finding, finding);
  const changes = found.length > 0 ? found : undefined;
  if (cause) {
    const data = { ...ref, cause, assignee: finding.assignee, entry, changes };
    rows.emit<FindingEvents>({
      type: cause === 'opened' ? 'finding.opened' : 'finding.worsened',
      subject,
      data,
    });
  } else {
    const type = 'overtaken' in entry ? 'finding.kept_open' : EVENT_TYPES[entry.kind];
    const job = bearsOnJob(entry) ? jobOf(finding, rows.get(registerRow, ''), entry) : undefined;
    const data = { requestId: entry.stamp.requestId, changes, finding: job };
    rows.emit<FindingEvents>({ type, subject, data });
  }
}

function emitRemark(rows: RowSet, finding: Finding, entry: FindingEntry): void {
  const { id: subject, ...ref } = findingRef(finding);
  // Whoever was woken for a critical answer must hear of its close too.
  const critical = !!criticalIn({ ...finding, closed: undefined });
  const data = { ...ref, entry, critical, wasSeen: !rows.get(findingRow, subject)?.attention };
  rows.emit<FindingEvents>({ type: 'finding.remarked', subject, data });
}

/**
 * News undoes a close, unless the closer had seen it because it is from their own tablet. A point
 * has one open finding, so one that has been succeeded stays closed too, and is only raised.
 */
function undoesClose(rows: RowSet, { closed, check }: Finding, { stamp }: FindingEntry): boolean {
  if (!closed || isSameTablet(closed.stamp, stamp)) return false;
  const latest = latestFinding(rows, check);
  return !latest || !!latest.closed;
}

/** Logs an entry and stores the finding that it changed, raised if that is new or the entry is news. */
export function addEntry(rows: RowSet, changed: Finding, entry: FindingEntry, given?: News): void {
  const { id } = changed;
  const isNew = !rows.get(findingRow, id);
  let news = isNew ? 'opened' : given;
  let finding = changed;
  if (news && (!isBySupervisor(entry) || 'overtaken' in entry)) {
    if (!isNew && undoesClose(rows, changed, entry)) {
      finding = { ...finding, closed: undefined };
      if (news === 'remark') news = 'reopened';
    }
    finding = raise(finding, entry, news);
  }
  // A close that arrives ahead of all else creates its finding, and is logged as a close.
  const cause = news === 'remark' || (isNew && finding.closed) ? undefined : news;
  emitEvent(rows, finding, entry, cause);
  const isRemark = news === 'remark' || (entry.kind === 'close' && finding.severity === 'high');
  if (isRemark && !cause && !isBySupervisor(entry)) emitRemark(rows, finding, entry);
  rows.put(findingRow, id, finding);
  rows.put(findingEntryRow, id, entry);
}
