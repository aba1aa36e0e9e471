import type { Observation } from '../../../shared/answers/answer.ts';
import type { RoundRef } from '../../../shared/answers/round-ref.ts';
import { checksOf } from '../../../shared/checklists/checklist.ts';
import { HOUR_MS, MINUTE_MS } from '../../../shared/time.ts';
import type { ScheduleWindow } from '../../../shared/windows/window.ts';
import type { Label } from '../../../shared/words/words.ts';
import { found } from '../../core/api/route.ts';
import { checksNamed, narrowedAtMs, PHOTO_SHA256, pumpOutage } from './plant.ts';
import { usualValue } from './readings.ts';
import { requestScene, type Sample, type Scene, type Tap, walkerOf } from './scenes.ts';

/** How a round differs from the usual. */
interface Incident {
  missed?: boolean;
  skipReason?: Label;
  startsAfterMs?: number;
  /** It was walked with no signal. */
  arrivesAfterMs?: number;
  stopsAfterChecks?: number;
  unverified?: boolean;
  odd?: Observation & {
    check: Label;
    note?: Label;
    /** Afterwards, the supervisor puts in the usual value. */
    correctedBecause?: Label;
    /** The other operator answers too, without having seen it. */
    disputedWith?: Observation;
  };
}

/** By how many whole shifts ago they happened. */
const INCIDENTS: Record<number, Incident> = {
  1: {
    odd: {
      check: 'sample.switchboard.current',
      value: { reading: 318 },
      disputedWith: { value: { reading: 381 } },
    },
  },
  2: {
    startsAfterMs: 7 * HOUR_MS,
    odd: {
      check: 'sample.switchboard.current',
      value: { reading: 322 },
      note: 'sample.note.smell',
    },
  },
  3: { missed: true },
  4: { unverified: true },
  5: { arrivesAfterMs: 5 * HOUR_MS },
  6: { stopsAfterChecks: 5 },
  8: { skipReason: 'sample.note.skip' },
  10: {
    odd: {
      check: 'sample.chiller.supply',
      value: { reading: 17.2 },
      correctedBecause: 'sample.note.slip',
    },
  },
  13: {
    odd: {
      check: 'sample.chiller.noLeaks',
      value: { status: 'fail' },
      note: 'sample.note.drip',
      photos: [PHOTO_SHA256],
    },
  },
  16: { odd: { check: 'sample.chiller.supply', value: { reading: 8.9 } } },
};

type Confirming = Extract<Tap, { kind: 'confirm' }>;

function refOf(sample: Sample, window: ScheduleWindow, startMs: number): RoundRef {
  const { roundId: id, checklistId, scheduleId, opensAtMs } = window;
  const checklistVersion = startMs > narrowedAtMs(sample) ? 2 : 1;
  return { id, checklistId, checklistVersion, window: { scheduleId, opensAtMs } };
}

function usualConfirms(
  sample: Sample,
  round: RoundRef,
  startMs: number,
  ago: number,
): Confirming[] {
  const outage = pumpOutage(sample);
  return checksOf(sample.checklist)
    .filter(({ id }) => startMs < outage.fromMs || !outage.checkIds.includes(id))
    .map((check, index) => ({
      kind: 'confirm',
      requestId: sample.newId(),
      createdAtMs: startMs + index * MINUTE_MS,
      body: { round, checkId: check.id, seen: [], value: usualValue(check, ago, sample.t) },
    }));
}

/** Puts the odd answer among the confirms, and gives what follows from it. */
function withOddAnswer(
  sample: Sample,
  turn: number,
  confirms: Confirming[],
  { check, correctedBecause, disputedWith, note, ...seenThen }: NonNullable<Incident['odd']>,
): { confirms: Confirming[]; sequels: Scene[] } {
  const odd = { ...seenThen, note: note && sample.t(note) };
  const reason = correctedBecause && sample.t(correctedBecause);
  const checkId = checksNamed(sample, check)[0]?.id;
  const usual = found(confirms.find(({ body }) => body.checkId === checkId));
  const laterMs = usual.createdAtMs + HOUR_MS;
  const again = (change: object, createdAtMs: number): Tap[] => [
    { kind: 'confirm', requestId: sample.newId(), createdAtMs, body: { ...usual.body, ...change } },
  ];
  const correction = again({ reason, seen: [usual.requestId] }, laterMs);
  const dispute = disputedWith ? again(disputedWith, usual.createdAtMs) : [];
  const settledMs = laterMs + HOUR_MS;
  const seen = [usual, ...dispute].map(({ requestId }) => requestId);
  const settlement = again({ ...odd, reason: sample.t('sample.note.settled'), seen }, settledMs);
  return {
    confirms: confirms.map((tap) =>
      tap === usual ? { ...tap, body: { ...tap.body, ...odd } } : tap,
    ),
    sequels: [
      ...(reason ? [requestScene(sample.admin, laterMs, correction)] : []),
      ...(disputedWith ? [requestScene(walkerOf(sample, turn + 1), laterMs, dispute)] : []),
      ...(disputedWith && sample.isSettled
        ? [requestScene(sample.admin, settledMs, settlement)]
        : []),
    ],
  };
}

function walk(
  sample: Sample,
  window: ScheduleWindow,
  ago: number,
  incident: Incident = {},
): Scene[] {
  const { missed, skipReason, stopsAfterChecks, odd, unverified, arrivesAfterMs = 0 } = incident;
  if (missed) return [];
  const walker = { ...walkerOf(sample, ago), unverified };
  const startMs =
    window.opensAtMs + (incident.startsAfterMs ?? (20 + ((ago * 17) % 40)) * MINUTE_MS);
  const round = refOf(sample, window, startMs);
  if (skipReason) {
    const skip: Tap = {
      kind: 'skip',
      createdAtMs: startMs,
      body: { round, reason: sample.t(skipReason) },
    };
    return [requestScene(walker, startMs, [skip])];
  }

  const usual = usualConfirms(sample, round, startMs, ago).slice(0, stopsAfterChecks);
  const { confirms, sequels } = odd
    ? withOddAnswer(sample, ago, usual, odd)
    : { confirms: usual, sequels: [] };
  const endMs = startMs + confirms.length * MINUTE_MS;
  const sign: Tap = { kind: 'sign', createdAtMs: endMs, body: { round, finishes: true } };
  const taps = stopsAfterChecks ? confirms : [...confirms, sign];
  return [requestScene(walker, endMs + arrivesAfterMs, taps), ...sequels];
}

/** A round of the chiller plant in nearly every shift that has ended. */
export function roundScenes(sample: Sample): Scene[] {
  return sample.shifts.flatMap((window, ago) => walk(sample, window, ago, INCIDENTS[ago]));
}
