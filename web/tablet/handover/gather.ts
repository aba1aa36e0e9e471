import { type ChecklistVersion, checkName } from '../../../shared/checklists/checklist.ts';
import { findingLine } from '../../../shared/handover/finding-line.ts';
import { fitted } from '../../../shared/handover/fit.ts';
import {
  MAX_LINES,
  MAX_METER_NAME_LENGTH,
  MAX_NEW_METERS,
  type Sheet,
} from '../../../shared/handover/handover.ts';
import { clip } from '../../../shared/handover/line.ts';
import { type Need, needyFirst } from '../../../shared/inbox/need.ts';
import { unfinishedOnShift } from '../../../shared/inbox/on-shift.ts';
import { windowNeed, worstFindingsFirst } from '../../../shared/inbox/rule.ts';
import { groupOutages, inForce, type Outage } from '../../../shared/outages/outage.ts';
import { stateOf } from '../../../shared/rounds/assess.ts';
import { UNFINISHED_FOR_MS } from '../../../shared/rounds/carried.ts';
import { holdsAnything, type Round } from '../../../shared/rounds/round.ts';
import { authorName, type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { canWait } from '../../../shared/windows/long-windows.ts';
import { UNSCHEDULED_STATES } from '../../../shared/windows/window.ts';
import { viewAssessment } from '../../view/assessment.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRegister } from '../../view/register.ts';
import { checklistVersion, viewRounds } from '../../view/rounds.ts';
import { waitingWork } from '../../view/waiting.ts';
import { meterName, meterPoints, newMeterOf } from '../equipment/new-meters.ts';
import { viewFindings } from '../findings/view.ts';
import { gatherLogbook } from '../logbook/handover.ts';
import { windowsBetween } from '../windows/windows.ts';
import { closedLines } from './closed-lines.ts';
import { noteLines } from './note-lines.ts';
import { taskLines } from './task-lines.ts';
import { viewHandovers } from './view.ts';

const FIRST_PERIOD_MS = DAY_MS;
const LONGEST_PERIOD_MS = 7 * DAY_MS;

type RoundLine = Sheet['rounds']['items'][number];

function firstOf<Item>(all: Item[], max = MAX_LINES): { items: Item[]; total: number } {
  return { items: all.slice(0, max), total: all.length };
}

/** A list that an ordinary shift does not have takes no room. */
function firstIfAny<Item>(all: Item[], max?: number): { items: Item[]; total: number } | undefined {
  return all.length > 0 ? firstOf(all, max) : undefined;
}

function lastStep({ finished, skipped, started }: Round): Stamp {
  return finished ?? skipped ?? started;
}

function roundLines(mirror: Mirror, sinceMs: number, nowMs: number): RoundLine[] {
  const isNews = (round: Round): boolean => trustedTimeMs(lastStep(round)) >= sinceMs;
  // With no window to close it, such a round waits for someone to go on with it.
  const isLeftOpen = ({ window, finished, started }: Round): boolean =>
    !window && !finished && trustedTimeMs(started) >= nowMs - UNFINISHED_FOR_MS;
  const windows = windowsBetween(mirror, sinceMs, nowMs + 1, nowMs)
    .filter((window) => !canWait(window, nowMs))
    .filter(({ round }) => !(round?.finished ?? round?.skipped) || (round && isNews(round)));
  const scheduled = windows.map(({ roundId, title, opensAtMs, state, overdue, round }) => ({
    ...{ id: roundId, title: clip(title), atMs: opensAtMs, state, overdue },
    byName: round && clip(authorName(lastStep(round))),
  }));
  const listed = new Set(scheduled.map(({ id }) => id));
  const others = [...viewRounds(mirror).values()]
    .filter((round) => !listed.has(round.id) && holdsAnything(round))
    .filter((round) => isNews(round) || isLeftOpen(round))
    .map((round): RoundLine => {
      const state = UNSCHEDULED_STATES[viewAssessment(mirror, round)?.state ?? stateOf(round)];
      return {
        id: round.id,
        title: clip(mirror.row('checklist', round.checklistId)?.title ?? ''),
        atMs: trustedTimeMs(round.started),
        // Its window, if it has one, closed before this shift.
        state: state === 'done' && round.window ? 'late' : state,
        byName: clip(authorName(lastStep(round))),
      };
    });
  function needOf({ id }: RoundLine): Need | undefined {
    const window = windows.find(({ roundId }) => roundId === id);
    const round = viewRounds(mirror).get(id);
    return window ? windowNeed(window) : round && unfinishedOnShift(round, nowMs);
  }
  const newestFirst = [...scheduled, ...others].sort((a, b) => b.atMs - a.atMs);
  return needyFirst(newestFirst, needOf);
}

function newMeterLines(mirror: Mirror, sinceMs: number): Sheet['newMeters'] {
  const lines = meterPoints(mirror).flatMap((point) => {
    const meter = newMeterOf(mirror, point);
    if (!meter || meter.atMs < sinceMs) return [];
    const title = clip(meterName(mirror, point), MAX_METER_NAME_LENGTH);
    return { id: point.checks[0].checkId, title, ...meter };
  });
  lines.sort((a, b) => b.atMs - a.atMs);
  return firstIfAny(lines, MAX_NEW_METERS);
}

export function equipmentName(
  mirror: Mirror,
  checklist: ChecklistVersion | undefined,
  { sectionId, checkIds, equipmentId }: Outage,
): string {
  const machine = viewRegister(mirror).get(equipmentId);
  if (machine) return machine.name;
  const section = checklist?.sections.find(({ id }) => id === sectionId);
  const checks = section?.checks.filter(({ id }) => checkIds?.includes(id)) ?? [];
  const names = checks.map(checkName).join(', ');
  return [section?.title ?? checklist?.title, names].filter(Boolean).join(': ');
}

/** What this tablet knows of the shift since the last acknowledged handover. It needs no signal. */
export function gatherSheet(mirror: Mirror, nowMs: number): Sheet {
  const lastMs = viewHandovers(mirror).last?.atMs ?? nowMs - FIRST_PERIOD_MS;
  const sinceMs = Math.min(Math.max(lastMs, nowMs - LONGEST_PERIOD_MS), nowMs);
  const { open, untold } = viewFindings(mirror);
  const findings = worstFindingsFirst(open).map((finding) =>
    findingLine(finding, untold.has(finding.id)),
  );
  const outages = groupOutages(
    mirror.rows('outage').filter((outage) => inForce(outage, nowMs)),
  ).map(([outage]) => ({
    id: outage.id,
    title: clip(equipmentName(mirror, checklistVersion(mirror, outage.checklistId), outage)),
    reason: clip(outage.reason),
    untilMs: outage.untilMs,
  }));
  return fitted({
    sinceMs,
    heardAtMs: mirror.link?.lastContact?.serverTimeMs,
    rounds: firstOf(roundLines(mirror, sinceMs, nowMs)),
    findings: firstOf(findings),
    closed: firstIfAny(closedLines(mirror, sinceMs)),
    outages: firstOf(outages),
    newMeters: newMeterLines(mirror, sinceMs),
    tasks: firstIfAny(taskLines(mirror)),
    notes: firstIfAny(noteLines(mirror, sinceMs)),
    logbook: gatherLogbook(mirror),
    unsentCount: waitingWork(mirror).count,
  });
}
