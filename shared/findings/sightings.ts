import { type Answer, type Confirm, liveConfirms } from '../answers/answer.ts';
import type { ChecklistContent } from '../checklists/checklist.ts';
import { adviceFor } from '../checklists/critical.ts';
import type { Place } from '../checklists/places.ts';
import { recordedName } from '../checklists/told-apart.ts';
import { gradeOf, isCritical, measureOf, sameValue } from '../checklists/value.ts';
import type { Abnormality } from '../checks/rules.ts';
import type { RowKey, RowSet } from '../sync/row-set.ts';
import { type Stamp, stampIn, trustedTimeMs } from '../sync/stamp.ts';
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
  nameFinding,
  withEvidence,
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

/** Needs no look at any finding, so a batch of normal answers costs no query. */
export function bearsOnFindings(confirm: Confirm, before: Answer): boolean {
  return confirm.abnormal !== undefined || abnormalIn(before).length > 0;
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

export function addSighting(
  rows: RowSet,
  confirmed: Confirmed,
  abnormal: Abnormality,
  { repeats, isAgain, madeIn }: Lineage = lineageOf(confirmed),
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
  const found = withoutMistyped(findingFor(rows, ref, stamp), confirmed);
  const worse = !isHistory && !restated && isWorse(found, sighting);
  // What corrects a slip of the finger takes its place as the level to exceed.
  const correctsLevel = !restated && found.levels.some((level) => seen.includes(level.requestId));
  const levels =
    worse || correctsLevel
      ? [...found.levels, { requestId, abnormal, excess, unit: sighting.unit ?? '' }]
      : found.levels;
  const sightings = [...found.sightings, sighting].sort((a, b) => a.observedAtMs - b.observedAtMs);
  // A finding does not hear of the normal answers between two critical ones, so each is news.
  const raises = sighting.critical && !restated;
  const finding: Finding = {
    ...(restated ? found : withEvidence(found, stamp)),
    severity: raises ? 'high' : found.severity,
    timesSeen: Math.max(1, found.timesSeen + (isAgain ? 0 : 1)),
    sightings: sightings.slice(-SIGHTINGS_KEPT),
    levels: levels.slice(-LEVELS_KEPT),
    corrected: sightings.at(-1) === sighting && !restated ? undefined : found.corrected,
  };
  const cause = raises || (worse && found.timesSeen > 0) ? 'reading' : undefined;
  addEntry(rows, finding, sighting, finding.severity === found.severity ? cause : 'severity');
}

export function addCorrection(
  rows: RowSet,
  confirmed: Confirmed,
  wrong: Confirm,
  right: Confirm,
): void {
  const { place, before, seen } = confirmed;
  const named = findingNamed(rows, wrong.requestId);
  if (!named) return;
  const found = withoutMistyped(named, confirmed);
  const [from, to] = [wrong.value, right.value];
  const unit = measureOf(place.check)?.unit;
  const { roundId } = before;
  const correction: Correction = {
    kind: 'correction',
    stamp: stampIn(right),
    note: right.reason,
    ...{ roundId, from, to, unit },
    replaced: right.replaced,
  };
  const finding = {
    ...found,
    levels: found.levels.filter((level) => !seen.includes(level.requestId)),
    corrected: found.sightings.at(-1)?.roundId === roundId ? correction : found.corrected,
  };
  addEntry(rows, finding, correction);
}

/** Another value corrects an answer, and so does the word that it was read on a new meter. */
function corrects(right: Confirm, wrong: Confirm): boolean {
  return !sameValue(right.value, wrong.value) || (!!right.replaced && !right.abnormal);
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
  for (const wrong of abnormalIn(before)) {
    if (seen.includes(wrong.requestId) && corrects(confirm, wrong))
      addCorrection(rows, confirmed, wrong, confirm);
  }
}
