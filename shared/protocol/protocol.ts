import { type ChecklistVersion, checksOf } from '../checklists/checklist.ts';
import { isCalculated } from '../checklists/formulas/links.ts';
import type { Abnormality } from '../checks/rules.ts';
import type { Finding } from '../findings/finding.ts';
import { holdsAnything } from '../rounds/round.ts';
import { isLong } from '../schedules/repeat-kinds.ts';
import type { Schedule } from '../schedules/schedule.ts';
import { KINDS, REPLICATED_ROWS } from './kinds.ts';
import { kindOf } from './request.ts';
import type { Change } from './rows.ts';

/** What 0.1.0 speaks. It names no protocol. */
export const FIRST_PROTOCOL = 1;

/** The last protocol in which a row changed shape. Raising it has updated tablets pull again (V2). */
const ROW_SHAPES = 2;

const CALCULATED_SINCE = 2;

/** Each sync names it, both ways (V1). */
export const PROTOCOL = Math.max(
  ROW_SHAPES,
  ...[...Object.values(KINDS), ...REPLICATED_ROWS].map(({ since }) => since),
);

/** An older server would reject a kind that it does not know, and a rejection is for ever (V3). */
export function knowsKind(kind: string, protocol = FIRST_PROTOCOL): boolean {
  return (kindOf(kind)?.since ?? FIRST_PROTOCOL) <= protocol;
}

/** It keeps its digest, so answers to the inputs still name it. It is no longer the row that was sealed. */
function withoutCalculated(change: Change, row: ChecklistVersion): Change {
  if (!checksOf(row).some(isCalculated)) return change;
  const sections = row.sections.map((section) => ({
    ...section,
    checks: section.checks.filter((check) => !isCalculated(check)),
  }));
  return { ...change, row: { ...row, sections }, seal: undefined } as Change;
}

/** 0.1.0 would fail on a long repeat. Of a schedule that has one now, it is told nothing. */
function withoutLongRepeats(schedule: Schedule): Schedule | null {
  if (isLong(schedule.plan.repeat)) return null;
  return { ...schedule, revisions: schedule.revisions.filter(({ repeat }) => !isLong(repeat)) };
}

const FIRST_ABNORMALITIES: Abnormality[] = ['failed', 'low', 'high', 'backwards', 'unexpected'];

/** 0.1.0 has no words for what can be wrong with a meter's use. */
function inFirstWords<Judged extends { abnormal: Abnormality }>(judged: Judged): Judged {
  return FIRST_ABNORMALITIES.includes(judged.abnormal)
    ? judged
    : { ...judged, abnormal: 'unexpected' };
}

/** 0.1.0 takes every finding that it is sent for an open one, and has no badge for a comment. */
function firstFinding(finding: Finding): Finding | null {
  if (finding.closed) return null;
  const attention = finding.attention === 'commented' ? undefined : finding.attention;
  const actions = finding.actions.filter(({ kind }) => knowsKind(`finding.${kind}`));
  return { ...finding, attention, actions, sightings: finding.sightings.map(inFirstWords) };
}

/**
 * What a tablet that speaks `protocol` is sent for a change (V2). A field that is added to a row needs
 * no rule here, since an older tablet passes over it.
 */
export function changesFor(change: Change, protocol: number): Change[] {
  if (protocol >= PROTOCOL) return [change];
  if (REPLICATED_ROWS.some(({ name, since }) => name === change.type && since > protocol))
    return [];
  if (!change.row) return [change];
  if (change.type === 'checklistVersion' && protocol < CALCULATED_SINCE)
    return [withoutCalculated(change, change.row)];
  if (change.type === 'schedule' && protocol === FIRST_PROTOCOL)
    return [{ ...change, row: withoutLongRepeats(change.row), seal: undefined }];
  if (change.type === 'roundEntry' && !knowsKind(change.row.kind, protocol)) return [];
  // A tablet that cannot undo a skip would show such a round as one in progress.
  if (change.type === 'round' && !knowsKind('unskip', protocol) && !holdsAnything(change.row))
    return [{ ...change, row: null }];
  if (change.type === 'finding' && protocol === FIRST_PROTOCOL)
    return [{ ...change, row: firstFinding(change.row) }];
  return [change];
}
