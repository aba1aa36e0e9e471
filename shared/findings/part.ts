import { checkName } from '../checklists/checklist.ts';
import type { PointCheck } from '../equipment/register.ts';
import { uuidOf } from '../hash.ts';
import type { RowSet } from '../sync/row-set.ts';
import { raise, withEvidence } from './attention.ts';
import type { FindingEvents } from './events.ts';
import { type Correction, entryId, type Finding, type Sighting } from './finding.ts';
import { addEntry, findingNameRow, findingRow, latestFinding } from './rows.ts';
import { SIGHTINGS_KEPT } from './sightings.ts';

/** What one check, which has left a finding's point, had added to that finding. */
export interface Parting {
  findingId: string;
  check: PointCheck;
  leaving: (Sighting | Correction)[];
  staying: Sighting[];
}

function withSightings(finding: Finding, all: Sighting[], timesSeen: number): Finding {
  const sightings = [...all].sort((a, b) => a.observedAtMs - b.observedAtMs).slice(-SIGHTINGS_KEPT);
  const last = sightings.at(-1);
  const ids = new Set(all.map(entryId));
  const changed = {
    ...{ ...finding, sightings, timesSeen },
    levels: finding.levels.filter(({ requestId }) => ids.has(requestId)),
    corrected: finding.corrected?.roundId === last?.roundId ? finding.corrected : undefined,
  };
  return last ? withEvidence(changed, entryId(last), last.observedAtMs) : changed;
}

function roundsIn(sightings: Sighting[]): number {
  return new Set(sightings.map(({ roundId }) => roundId)).size;
}

/** Moves a check's sightings to its own open finding, or to a new one. Notes and tasks stay. */
export function partFinding(rows: RowSet, { findingId, check, leaving, staying }: Parting): void {
  const from = rows.get(findingRow, findingId);
  const sightings = leaving.filter((entry) => entry.kind === 'sighting');
  const [first] = sightings;
  if (!from || !first) return;

  const own = { checklistId: check.checklistId, checkId: check.checkId };
  const latest = latestFinding(rows, own);
  const fresh: Finding = {
    ...{ id: uuidOf(`${findingId} ${entryId(first)}`), check: own, severity: from.severity },
    ...{ title: checkName(check.check), place: check.section.title, opened: first.stamp },
    ...{ timesSeen: 0, sightings: [], actions: [], levels: from.levels, corrected: from.corrected },
  };
  const into = latest && !latest.closed ? latest : fresh;
  const to = withSightings(
    into,
    [...into.sightings, ...sightings],
    into.timesSeen + roundsIn(sightings),
  );

  rows.emit<FindingEvents>({ type: 'finding.parted', subject: findingId, data: { toId: to.id } });
  rows.put(findingRow, findingId, withSightings(from, staying, roundsIn(staying)));
  for (const id of [to.id, ...sightings.map(entryId)]) rows.put(findingNameRow, id, to.id);
  const raised = raise(to, first, to.attention ? 'remark' : 'opened');
  for (const entry of leaving) addEntry(rows, raised, entry);
}
