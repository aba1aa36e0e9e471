import { type Answer, type Confirm, liveConfirms } from '../answers/answer.ts';
import { ownContribution } from '../answers/contributions.ts';
import type { ChecklistContent } from '../checklists/checklist.ts';
import { adviceFor } from '../checklists/critical.ts';
import { linksIn } from '../checklists/formulas/links.ts';
import type { Place } from '../checklists/places.ts';
import { recordedName } from '../checklists/told-apart.ts';
import {
  gradeOf,
  isCritical,
  isObserved,
  measureOf,
  sameValue,
  type Value,
} from '../checklists/value.ts';
import type { Abnormality } from '../checks/rules.ts';
import type { RowKey, RowSet } from '../sync/row-set.ts';
import { type Stamp, stampIn, trustedTimeMs } from '../sync/stamp.ts';
import { type News, withEvidence } from './attention.ts';
import {
  type Correction,
  type Finding,
  type FindingRef,
  type Sighting,
  severityOf,
} from './finding.ts';
import {
  addEntry,
  findingFor,
  findingNamed,
  findingReads,
  findingShowing,
  latestFinding,
  nameFinding,
} from './rows.ts';

export const SIGHTINGS_KEPT = 8;
const LEVELS_KEPT = 8;
/** A reading that wavers must not raise its finding in every round. */
const WORSE_BY_FACTOR = 1.25;

/** A confirm, with its answer as it stood just before. */
export interface Confirmed {
  checklistId: string;
  checklist: ChecklistContent | undefined;
  place: Place;
  confirm: Confirm;
  seen: string[];
  before: Answer;
}

function abnormalIn(answer: Answer): Confirm[] {
  return liveConfirms(answer).filter((confirm) => confirm.abnormal);
}

/** A normal answer, where an earlier one had been unticked or given up as Not running or Can't read. */
function fillsGap({ value, abnormal, requestId }: Confirm, before: Answer): boolean {
  const live = liveConfirms(before);
  const isGap = live.length > 0 && live.every((other) => !isObserved(other.value));
  const isNew = !before.replaced.includes(requestId);
  return isGap && before.replaced.length > 0 && isNew && isObserved(value) && !abnormal;
}

/** Needs no look at any finding, so a batch of normal answers costs no query. */
export function bearsOnFindings(confirm: Confirm, before: Answer): boolean {
  return (
    confirm.abnormal !== undefined || abnormalIn(before).length > 0 || fillsGap(confirm, before)
  );
}

/** What `applyToFindings` reads. */
export function sightingReads({ checklistId, place, confirm, before }: Confirmed): RowKey[] {
  const ids = [confirm, ...abnormalIn(before)].map(({ requestId }) => requestId);
  return findingReads(ids, { checklistId, checkId: place.check.id });
}

function sightingOf(
  { checklist, place, confirm, before }: Confirmed,
  abnormal: Abnormality,
): Sighting {
  const { value, note, photos, credits, decimals, previousReading, use } = confirm;
  const { unit, normal, critical, perDay } = measureOf(place.check) ?? {};
  const limits: Partial<Record<Abnormality, number>> = {
    low: normal?.min ?? critical?.min,
    high: normal?.max ?? critical?.max,
    backwards: previousReading,
    outran: previousReading,
    rate_low: perDay?.min,
    rate_high: perDay?.max,
  };
  const reading = value && 'reading' in value ? value.reading : undefined;
  const judged = abnormal === 'rate_low' || abnormal === 'rate_high' ? use?.perDay : reading;
  const distance = judged === undefined ? 0 : judged - (limits[abnormal] ?? 0);
  return {
    kind: 'sighting',
    stamp: stampIn(confirm),
    roundId: before.roundId,
    observedAtMs: trustedTimeMs(confirm),
    // JSON has no Infinity, which two huge numbers could give.
    excess: Math.min(Math.abs(distance), Number.MAX_VALUE),
    critical: isCritical(place.check, value, confirm)
      ? { ...adviceFor(checklist, place), limits: critical }
      : undefined,
    ...{ value, abnormal, unit, normal, use, perDay, note, photos, credits, decimals },
  };
}

/** A reading in another unit cannot be compared, so someone must look at it. */
function isWorse({ levels, sightings }: Finding, { abnormal, excess, unit }: Sighting): boolean {
  return levels.every(
    (level) =>
      level.abnormal !== abnormal ||
      (level.unit ?? sightings[0]?.unit ?? '') !== (unit ?? '') ||
      excess > level.excess * WORSE_BY_FACTOR,
  );
}

/** A paper entry that another one replaces had the wrong observer or time, and leaves no trace of either. */
function withoutMistyped(finding: Finding, { confirm, seen }: Confirmed): Finding {
  const isMistyped = ({ paper, requestId }: Stamp): boolean => !!paper && seen.includes(requestId);
  if (!confirm.paper) return finding;
  const { opened, sightings } = finding;
  return {
    ...finding,
    opened: isMistyped(opened) ? { ...opened, paper: confirm.paper } : opened,
    sightings: sightings.filter(({ stamp }) => !isMistyped(stamp)),
  };
}

/** How a sighting stands to those before it in its round. */
interface Lineage {
  /** The id of the one that it only says again. */
  repeats: string | undefined;
  /** The round has been counted among the times that the fault was seen. */
  isAgain: boolean;
  /** For a derived check: the request of its last input. */
  madeIn?: string;
  /** When it came to light, if that was later. A finding that was closed by then does not take it. */
  knownAtMs?: number;
}

function lineageOf({ confirm, seen, before }: Confirmed): Lineage {
  const isHistory = before.replaced.includes(confirm.requestId);
  const earlier = abnormalIn(before);
  // Adding a note, or settling a conflict, says the same again and is no new evidence.
  const original = earlier.find(
    (other) =>
      (isHistory || seen.includes(other.requestId)) && sameValue(other.value, confirm.value),
  );
  return { repeats: original?.requestId, isAgain: earlier.length > 0 };
}

/** What a sighting tells a supervisor who knows the finding as it was. */
function newsIn(sighting: Sighting, was: Finding, isWorse: boolean): News | undefined {
  // A comment that arrived first has opened the finding, and its alert stands for this too.
  const isTold = was.timesSeen === 0 && was.attention && !sighting.critical;
  if (isWorse) return isTold ? 'remark' : 'reading';
  const { note, photos } = ownContribution({ ...sighting.stamp, ...sighting });
  return note || photos.length > 0 ? 'remark' : undefined;
}

export function addSighting(
  rows: RowSet,
  confirmed: Confirmed,
  abnormal: Abnormality,
  { repeats, isAgain, madeIn, knownAtMs }: Lineage = lineageOf(confirmed),
): void {
  const { checklistId, place, confirm, seen, before } = confirmed;
  const { requestId } = confirm;
  const own = sightingOf(confirmed, abnormal);
  const sighting = madeIn
    ? { ...own, id: requestId, stamp: { ...own.stamp, requestId: madeIn } }
    : own;
  const { stamp, excess } = sighting;
  const isHistory = before.replaced.includes(requestId);
  const restated = repeats && findingNamed(rows, repeats);
  if (restated && !findingNamed(rows, requestId)) nameFinding(rows, requestId, restated);

  const ref: FindingRef = {
    id: requestId,
    title: recordedName(place),
    place: place.section.title,
    severity: severityOf(gradeOf(place.check, confirm.value, confirm)),
    check: { checklistId, checkId: place.check.id },
  };
  const found = withoutMistyped(findingFor(rows, ref, stamp, knownAtMs), confirmed);
  const worse = !restated && isWorse(found, sighting);
  // What corrects a slip of the finger takes its place as the level to exceed.
  const correctsLevel = !restated && found.levels.some((level) => seen.includes(level.requestId));
  const levels =
    (worse && !isHistory) || correctsLevel
      ? [...found.levels, { requestId, abnormal, excess, unit: sighting.unit ?? '' }]
      : found.levels;
  const sightings = [...found.sightings, sighting].sort((a, b) => a.observedAtMs - b.observedAtMs);
  // A finding does not hear of the normal answers between two critical ones, so each is news.
  const raises = !!sighting.critical && !restated;
  const finding: Finding = {
    ...(restated ? found : withEvidence(found, requestId, sighting.observedAtMs)),
    severity: raises ? 'high' : found.severity,
    timesSeen: Math.max(1, found.timesSeen + (isAgain ? 0 : 1)),
    sightings: sightings.slice(-SIGHTINGS_KEPT),
    levels: levels.slice(-LEVELS_KEPT),
    corrected: sightings.at(-1) === sighting && !restated ? undefined : found.corrected,
  };
  const news = newsIn(sighting, found, raises || worse);
  addEntry(rows, finding, sighting, finding.severity === found.severity ? news : 'severity');
}

/** What takes an abnormal answer's place. */
export interface Successor extends Confirm {
  /** It has a value, and lacks the limit that would say whether that is normal. */
  isUnjudged?: boolean;
}

/** Only a normal answer shows that an abnormal one was wrong. */
function whatItLeaves({ value, abnormal, isUnjudged }: Successor): Correction['leaves'] {
  if (abnormal) return 'abnormal';
  return isUnjudged || !isObserved(value) ? 'unobserved' : undefined;
}

function correct(
  rows: RowSet,
  confirmed: Confirmed,
  named: Finding,
  from: Value,
  right: Successor,
): void {
  const { place, before, seen } = confirmed;
  const found = withoutMistyped(named, confirmed);
  const { roundId } = before;
  const correction: Correction = {
    kind: 'correction',
    stamp: stampIn(right),
    note: right.reason,
    ...{ roundId, from, to: right.value, unit: measureOf(place.check)?.unit },
    leaves: whatItLeaves(right),
    replaced: right.replaced,
  };
  const last = found.sightings.at(-1);
  const putsRight = !correction.leaves && last?.roundId === roundId && sameValue(last.value, from);
  const finding = {
    ...found,
    levels: found.levels.filter((level) => !seen.includes(level.requestId)),
    corrected: putsRight ? correction : found.corrected,
  };
  addEntry(rows, finding, correction);
}

export function addCorrection(
  rows: RowSet,
  confirmed: Confirmed,
  wrong: Confirm,
  right: Successor,
): void {
  const named = findingNamed(rows, wrong.requestId);
  if (named) correct(rows, confirmed, named, wrong.value, right);
}

/** To untick an abnormal answer and then give a normal one corrects it, in two steps. */
export function addLateCorrection(rows: RowSet, confirmed: Confirmed, right: Successor): void {
  const { checklistId, place, before } = confirmed;
  const finding = latestFinding(rows, { checklistId, checkId: place.check.id });
  const last = finding?.sightings.at(-1);
  if (finding && !finding.closed && !finding.corrected && last?.roundId === before.roundId)
    correct(rows, confirmed, finding, last.value, right);
}

/** Another value corrects an answer, and so does the word that it was read on a new meter. */
function corrects(right: Confirm, wrong: Confirm): boolean {
  return !sameValue(right.value, wrong.value) || (!!right.replaced && !right.abnormal);
}

function isDerived({ checklist, place }: Confirmed): boolean {
  return !!checklist && linksIn(checklist).derived.has(place.check.id);
}

/** Rule S7: what one confirm does to findings. */
export function applyToFindings(rows: RowSet, confirmed: Confirmed): void {
  const { confirm, seen, before } = confirmed;
  if (findingShowing(rows, confirm.requestId)) return;
  if (confirm.abnormal) addSighting(rows, confirmed, confirm.abnormal);

  if (before.replaced.includes(confirm.requestId)) {
    // Its own correction arrived ahead of it.
    const right = before.standing.at(-1);
    if (confirm.abnormal && right && corrects(right, confirm))
      addCorrection(rows, { ...confirmed, seen: [] }, confirm, right);
    return;
  }
  // Only a derived check's own rule knows whether its answer is normal.
  if (fillsGap(confirm, before) && !isDerived(confirmed))
    addLateCorrection(rows, confirmed, confirm);
  for (const wrong of abnormalIn(before)) {
    if (seen.includes(wrong.requestId) && corrects(confirm, wrong))
      addCorrection(rows, confirmed, wrong, confirm);
  }
}
