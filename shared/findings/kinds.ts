import * as z from 'zod';
import { checkKey } from '../checklists/places.ts';
import { type KindDefinition, SUPERVISORS } from '../sync/kind.ts';
import type { RowSet } from '../sync/row-set.ts';
import { type Stamp, trustedTimeMs } from '../sync/stamp.ts';
import { filledText, sha256Hex, text, uuid } from '../text.ts';
import {
  markSeen,
  type News,
  sawLastDirection,
  sawLastRaising,
  withEvidence,
} from './attention.ts';
import {
  type Action,
  type Finding,
  type FindingRef,
  findingRefSchema,
  isMoreSevere,
  severitySchema,
} from './finding.ts';
import {
  addEntry,
  findingFor,
  findingReads,
  findingShowing,
  latestFinding,
  nameFinding,
} from './rows.ts';

export const MAX_NOTE_LENGTH = 2000;
export const MAX_PHOTOS_PER_NOTE = 10;
export const ACTIONS_KEPT = 12;

/** A report describes a new finding, and every other request names one. */
type FindingBody = { note?: string; evidenceId?: string; relayed?: boolean } & (
  | Omit<FindingRef, 'id'>
  | { finding: FindingRef }
);

interface Effect {
  action: Omit<Action, 'stamp'>;
  /** The fields of the finding that change. */
  change?: Partial<Finding>;
  /** What it is to the supervisors, when an operator does it or when it did not apply. */
  news?: News;
}

interface ActionKind<Body> extends Omit<KindDefinition<Body>, 'apply'> {
  /** It says that the fault is back. */
  reopens?: boolean;
  act(finding: Finding, body: Body, stamp: Stamp): Effect;
}

function refIn(body: FindingBody, requestId: string): FindingRef {
  if ('finding' in body) return body.finding;
  const { title, place, severity, equipmentId } = body;
  return { id: requestId, title, place, severity, equipmentId };
}

/**
 * A check has at most one open finding. A request about an older, closed one goes to the open one
 * if it reopens, or if a tablet made it after the close, of which that tablet had not heard.
 */
function targetOf(rows: RowSet, ref: FindingRef, stamp: Stamp, reopens?: boolean): Finding {
  const named = findingFor(rows, ref, stamp);
  const latest = latestFinding(rows, named.check);
  if (!named.closed || !latest || latest.closed) return named;
  const unaware = stamp.tablet && trustedTimeMs(stamp) > trustedTimeMs(named.closed.stamp);
  return unaware || reopens ? latest : named;
}

/** What an action of a supervisor's own leaves for operators to heed. */
function directionIn(entry: Action, news: News | undefined): Partial<Finding> {
  const { kind, stamp } = entry;
  if (kind === 'comment' || kind === 'reopen') return { lastDirection: stamp, lastWord: entry };
  return news === 'severity' ? { lastDirection: stamp } : {};
}

/** A kind that adds one action to a finding. */
export function actionKind<Body extends FindingBody>(kind: ActionKind<Body>): KindDefinition<Body> {
  return {
    ...kind,
    summary: (body) => [refIn(body, '').title, body.note],
    topics(body, requestId) {
      const { id, check } = refIn(body, requestId);
      return { subject: check ? checkKey(check) : id };
    },
    reads({ body, stamp: { requestId } }) {
      const { id, check } = refIn(body, requestId);
      return findingReads([id, requestId], check);
    },
    apply(rows, { body, stamp }) {
      const applied = findingShowing(rows, stamp.requestId);
      if (applied) return applied.id;

      const found = targetOf(rows, refIn(body, stamp.requestId), stamp, kind.reopens);
      if (kind.reopens) nameFinding(rows, stamp.requestId, found);
      const { action, change, news } = kind.act(found, body, stamp);
      const entry = { ...action, stamp };
      const actions = [...found.actions, entry].slice(-ACTIONS_KEPT);
      const isSupervisor = !stamp.tablet && !body.relayed;
      const direction = isSupervisor ? directionIn(entry, news) : {};
      const changed = { ...found, ...change, ...direction, actions };
      const isSeen = isSupervisor && sawLastRaising(found, stamp, body.evidenceId);
      addEntry(rows, isSeen ? markSeen(changed, stamp) : changed, entry, news);
      return found.id;
    },
  };
}

/** `findingAsSeen` builds this. */
export const onFinding = z.object({
  finding: findingRefSchema,
  evidenceId: uuid.optional(),
  directionId: uuid.nullable().optional(),
  /** It passes on another system's word, and so does not mark the finding as seen. */
  relayed: z.boolean().optional(),
});
const photos = z.array(sha256Hex).max(MAX_PHOTOS_PER_NOTE).optional();
const remarks = { note: text(MAX_NOTE_LENGTH).optional(), photos };
const explanation = { note: filledText(MAX_NOTE_LENGTH), photos };

export const findingKinds = {
  /** Opens a finding by hand. The request's id becomes the finding's. */
  'finding.report': actionKind({
    body: findingRefSchema
      .pick({ title: true, place: true, severity: true, equipmentId: true })
      .extend(remarks),
    since: 1,
    urgent: true,
    act: (_, { note, photos, severity }) => ({
      action: { kind: 'report', note, photos, severity },
      news: 'remark',
    }),
  }),

  'finding.comment': actionKind({
    body: onFinding
      .extend(remarks)
      .refine((body) => body.note?.trim() || body.photos?.length, 'has no note and no photo'),
    since: 1,
    act: (_, { note, photos }) => ({ action: { kind: 'comment', note, photos }, news: 'remark' }),
  }),

  /** A tablet may be days behind, so from there this only ever raises the severity. */
  'finding.rate': actionKind({
    body: onFinding.extend({ severity: severitySchema }),
    since: 1,
    act(finding, { severity }, { tablet }) {
      const action = { kind: 'rate', severity } as const;
      if (isMoreSevere(severity, finding.severity))
        return { action, change: { severity }, news: 'severity' };
      return tablet ? { action } : { action, change: { severity } };
    },
  }),

  'finding.assign': actionKind({
    body: onFinding.extend({ assignee: filledText(100).nullable() }),
    since: 1,
    sender: SUPERVISORS,
    act: (_, { assignee }) => ({
      action: { kind: 'assign', assignee },
      change: { assignee: assignee ?? undefined, ownerLeftAtMs: undefined },
    }),
  }),

  'finding.acknowledge': actionKind({
    body: onFinding,
    since: 1,
    sender: SUPERVISORS,
    act: () => ({ action: { kind: 'acknowledge' } }),
  }),

  /** It does not apply over what its author had not seen: a direction, or evidence that is newer or raised it. */
  'finding.close': actionKind({
    body: onFinding.extend(explanation),
    since: 1,
    act(finding, { note, photos, evidenceId, directionId }, stamp) {
      const action = { kind: 'close', note, photos } as const;
      const { lastEvidence: last, closed } = finding;
      if (closed) return { action };
      const isOutdated = last && last.requestId !== evidenceId && last.atMs > trustedTimeMs(stamp);
      const sawAll =
        sawLastRaising(finding, stamp, evidenceId) && sawLastDirection(finding, stamp, directionId);
      if (isOutdated || !sawAll) {
        const kept = { ...action, overtaken: true };
        return { action: kept, change: { keptOpen: { ...kept, stamp } }, news: 'remark' };
      }
      const mayHaveMissed = finding.lastDirection && directionId === undefined;
      const needsLook = finding.severity === 'high' || finding.assignee || mayHaveMissed;
      return {
        action,
        change: { closed: { ...action, stamp }, keptOpen: undefined },
        news: needsLook ? 'remark' : undefined,
      };
    },
  }),

  'finding.reopen': actionKind({
    body: onFinding.extend(explanation),
    since: 1,
    urgent: true,
    reopens: true,
    act: (finding, { note, photos }, stamp) => ({
      action: { kind: 'reopen', note, photos },
      change: {
        ...withEvidence(finding, stamp.requestId, trustedTimeMs(stamp)),
        closed: undefined,
      },
      news: finding.closed ? 'reopened' : 'remark',
    }),
  }),
};
