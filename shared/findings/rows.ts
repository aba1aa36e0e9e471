import { checkKey } from '../checklists/places.ts';
import { checksOfPoint, registerRow } from '../equipment/register.ts';
import { changesBetween } from '../log/changes.ts';
import type { ReplicatedRow, RowDefinition, RowKey, RowSet } from '../sync/row-set.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { MINUTE_MS } from '../time.ts';
import type { FindingEvents } from './events.ts';
import {
  type Cause,
  entryId,
  type Finding,
  type FindingEntry,
  type FindingRef,
  findingRef,
} from './finding.ts';
import { bearsOnJob, jobOf } from './job.ts';

/** A finding can be found by its check, and by the request behind each of its latest entries. */
export const findingRow: ReplicatedRow<'finding', Finding> = {
  name: 'finding',
  since: 1,
  indexKeys: ({ check, sightings, actions }) => [
    ...(check ? [checkKey(check)] : []),
    ...[...sightings, ...actions].map(entryId),
  ],
};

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

function closedAtMs({ closed }: Finding): number {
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

/** The finding that a request belongs to. If that is a new one, `addEntry` stores it. */
export function findingFor(
  rows: RowSet,
  ref: FindingRef,
  stamp: Stamp,
  knownAtMs = trustedTimeMs(stamp),
): Finding {
  const latest = latestFinding(rows, ref.check);
  const wasOpen = latest && knownAtMs < closedAtMs(latest) - SLOW_CLOCK_MS;
  const blank = { opened: stamp, timesSeen: 0, sightings: [], actions: [], levels: [] };
  const finding = findingNamed(rows, ref.id) ?? (wasOpen ? latest : { ...ref, ...blank });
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

/** Logs an entry and stores the finding that it changed, raised if that is new or `worse`. */
export function addEntry(rows: RowSet, changed: Finding, entry: FindingEntry, worse?: Cause): void {
  const { id, closed } = changed;
  const news = rows.get(findingRow, id) ? worse : 'opened';
  const cause = closed ? undefined : news;
  const raised = cause && (cause === 'opened' ? 'new' : 'worsened');
  const bySupervisor = !entry.stamp.tablet && !('roundId' in entry);
  const attention = closed || bySupervisor ? undefined : (raised ?? changed.attention);
  emitEvent(rows, changed, entry, cause);
  rows.put(findingRow, id, { ...changed, attention });
  rows.put(findingEntryRow, id, entry);
}

export function withEvidence(finding: Finding, stamp: Stamp): Finding {
  const [{ requestId }, atMs] = [stamp, trustedTimeMs(stamp)];
  const isLatest = atMs >= (finding.lastEvidence?.atMs ?? -Infinity);
  return isLatest ? { ...finding, lastEvidence: { requestId, atMs } } : finding;
}
