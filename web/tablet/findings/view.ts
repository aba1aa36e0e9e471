import {
  type Answer,
  answerKey,
  blankAnswer,
  type ConfirmBody,
  confirmOf,
  decide,
  liveConfirms,
} from '../../../shared/answers/answer.ts';
import { withCredits } from '../../../shared/answers/credits.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { type Place, placesByCheck } from '../../../shared/checklists/places.ts';
import { judge } from '../../../shared/checklists/value.ts';
import { fileConfirm } from '../../../shared/findings/file-confirm.ts';
import { fileRequest } from '../../../shared/findings/file-request.ts';
import { type Finding, SEVERITIES } from '../../../shared/findings/finding.ts';
import { type Filed, Ledger } from '../../../shared/findings/ledger.ts';
import { type FindingRequest, findingBodies } from '../../../shared/findings/wire.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Entry } from '../../store/entry.ts';
import type { SyncState } from '../../view/answer-view.ts';
import type { EntryTest, Mirror } from '../../view/mirror.ts';
import { checklistVersion } from '../../view/rounds.ts';

/** What the server has yet to hear of a finding: that it exists, or that it is worse. */
export type Untold = 'new' | 'worsened';

export interface FindingsView {
  ledger: Ledger;
  /** The most severe first, then the newest. */
  open: Finding[];
  /** By finding. */
  untold: Map<string, Untold>;
  /** By request, for those that the replica does not hold yet. */
  states: Map<string, SyncState>;
}

const placesByVersion = new WeakMap<ChecklistVersion, Map<string, Place>>();

function placeOf(mirror: Mirror, { round, checkId }: ConfirmBody): Place | undefined {
  const checklist = checklistVersion(mirror, round.checklistId, round.checklistVersion);
  if (checklist && !placesByVersion.has(checklist)) {
    placesByVersion.set(checklist, placesByCheck(checklist));
  }
  return checklist && placesByVersion.get(checklist)?.get(checkId);
}

/** First answers that are normal: nearly the whole outbox, so each is judged only once. */
const harmless = new WeakSet<SyncRequest>();

const mayBearOnFindings: EntryTest = ({ request, receipt, siteId }, mirror) => {
  if (harmless.has(request)) return false;
  if (receipt?.outcome === 'rejected' || siteId !== mirror.link?.siteId) return false;
  if (request.kind !== 'confirm') return request.kind in findingBodies;
  const { value, previousReading, seen } = request.body;
  const place = placeOf(mirror, request.body);
  if (!place || seen.length > 0 || judge(place.check, value, previousReading)) return true;
  harmless.add(request);
  return false;
};

function layOver(mirror: Mirror, entries: Entry[]): FindingsView {
  const stored = mirror.rows('finding');
  const names = stored.flatMap(({ id, sightings, actions }) =>
    [...sightings, ...actions].map(({ stamp }): [string, string] => [stamp.requestId, id]),
  );
  const ledger = new Ledger(stored, names);
  const inReplica = new Set(ledger.names.keys());
  const answers = new Map<string, Answer>();

  function fileOwnConfirm(entry: Entry<'confirm'>): Filed[] {
    const { body } = entry.request;
    const { round, checkId, seen } = body;
    const place = placeOf(mirror, body);
    if (!place) return [];

    const abnormal = judge(place.check, body.value, body.previousReading);
    const key = answerKey(round.id, checkId);
    const before = answers.get(key) ?? mirror.row('answer', key) ?? blankAnswer(round.id, checkId);
    const made = confirmOf(body, mirror.stampOf(entry), abnormal);
    const confirm = withCredits(
      made,
      liveConfirms(before).filter(({ requestId }) => seen.includes(requestId)),
    );
    answers.set(key, decide(before, confirm, seen).answer);
    return fileConfirm(ledger, { ...place, checklistId: round.checklistId, confirm, seen, before });
  }

  function fileOwn(entry: Entry): Filed[] {
    const { request } = entry;
    if (request.kind === 'confirm') return fileOwnConfirm(entry as Entry<'confirm'>);
    return [fileRequest(ledger, request as FindingRequest, mirror.stampOf(entry))];
  }

  const untold = new Map<string, Untold>();
  const states = new Map<string, SyncState>();
  for (const entry of entries) {
    const { request, receipt } = entry;
    if (inReplica.has(request.requestId)) continue;
    for (const { finding, cause } of fileOwn(entry)) {
      states.set(request.requestId, receipt ? 'confirmed' : mirror.stateOf(entry));
      if (cause && !receipt && !untold.has(finding.id)) {
        untold.set(finding.id, cause === 'opened' ? 'new' : 'worsened');
      }
    }
  }

  for (const id of untold.keys()) if (ledger.named(id)?.closed) untold.delete(id);

  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  const open = [...ledger.findings.values()]
    .filter(({ closed }) => !closed)
    .sort((a, b) => rank(b) - rank(a) || b.opened.atMs - a.opened.atMs);
  return { ledger, open, untold, states };
}

interface Made {
  entries: Entry[];
  rows: Finding[];
  versions: ChecklistVersion[];
  /** The entries that were filed, and their states. */
  filed: unknown[];
  view: FindingsView;
}
const lastMade = new WeakMap<Mirror, Made>();

/**
 * The replica's findings with the outbox filed over them (T4). Every check asks after every tap, so
 * it is made again only when something that bears on a finding has changed.
 */
export function viewFindings(mirror: Mirror): FindingsView {
  const entries = mirror.entriesWhere(mayBearOnFindings);
  const rows = mirror.rows('finding');
  const versions = mirror.rows('checklistVersion');
  const last = lastMade.get(mirror);
  const sameReplica = last?.rows === rows && last.versions === versions;
  if (sameReplica && last.entries === entries) return last.view;

  const filed = [...entries, ...entries.map((entry) => mirror.stateOf(entry))];
  const unchanged =
    sameReplica &&
    filed.length === last.filed.length &&
    filed.every((each, index) => each === last.filed[index]);
  const view = unchanged ? last.view : layOver(mirror, entries);
  lastMade.set(mirror, { entries, rows, versions, filed, view });
  return view;
}
