import {
  type Answer,
  answerKey,
  answerRow,
  type ConfirmBody,
  confirmOf,
  liveConfirms,
} from '../../../shared/answers/answer.ts';
import { withCredits } from '../../../shared/answers/credits.ts';
import { type CheckRef, checkKey } from '../../../shared/checklists/places.ts';
import type { Context, Measure } from '../../../shared/checks/rules.ts';
import { checksOfPoint } from '../../../shared/equipment/register.ts';
import {
  isInUnit,
  measureIn,
  type ReadRound,
  readingIn,
  readingOf,
} from '../../../shared/readings/reading.ts';
import { latestReadings } from '../../../shared/readings/summary.ts';
import { meterContext } from '../../../shared/readings/use.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import { checklistOf, roundRow } from '../../../shared/rounds/rows.ts';
import type { RowSet } from '../../../shared/sync/row-set.ts';
import { type Stamp, trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Pending } from '../../core/sync/handler.ts';
import { readRegister } from '../equipment/read-register.ts';
import { type LaterRate, laterRates, type MeterReading } from './later-rates.ts';
import { meterRounds } from './meter-readings.ts';

/**
 * Judges a batch's meter readings by all that the server knows of their points. Their tablets may
 * not have heard of the last reading, of its correction, or of a new meter.
 */
export interface MeterJudge {
  /** Undefined where the confirm's own context is all that there is to go by. */
  contextOf(body: ConfirmBody, stamp: Stamp): Context | undefined;
  /** Takes the answer that a confirm left, for the later confirms of the batch. */
  note(body: ConfirmBody, answer: Answer): void;
  /** Once all are noted: the other readings whose rates the batch has put beyond their limits. */
  laterRates(): LaterRate[];
}

function refOf({ round, checkId }: ConfirmBody): CheckRef {
  return { checklistId: round.checklistId, checkId };
}

function storedReading(round: ReadRound, check: CheckRef): MeterReading[] {
  const reading = readingIn(round, check.checkId);
  const standing = round.confirmsOf(check.checkId);
  const checklist = standing[0] && round.versionOf(standing[0].checklistVersion);
  return reading ? [{ ...reading, check, checklist, standing }] : [];
}

/** Undefined for a batch with no meter, which then costs no query. */
export async function meterJudge(
  { tx, site }: SiteWrite,
  rows: RowSet,
  run: Pending<'confirm'>[],
): Promise<MeterJudge | undefined> {
  function meterOf({ round, checkId }: ConfirmBody): Measure | undefined {
    const measure = measureIn(checklistOf(rows, round), checkId);
    return measure?.meter ? measure : undefined;
  }
  const roundOf = ({ round: { id } }: ConfirmBody): { id: string; finished?: Stamp } =>
    rows.get(roundRow, id) ?? { id };

  const ofMeters = run.filter(({ request }) => meterOf(request.body));
  if (ofMeters.length === 0) return undefined;
  const times = ofMeters.flatMap((pending) => {
    const { round: ref, taken, paper } = pending.request.body;
    const round = rows.get(roundRow, ref.id);
    const madeAtMs = trustedTimeMs({ ...pending.stamp(), paper });
    return [madeAtMs, taken?.atMs ?? madeAtMs, round ? roundTimeMs(round) : madeAtMs];
  });
  const register = await readRegister(tx, site.id);
  const points = new Map(
    ofMeters
      .map(({ request }) => checksOfPoint(register, refOf(request.body)))
      .map((checks) => [checks.map(checkKey).join(), checks]),
  );
  const span = { fromMs: Math.min(...times), toMs: Math.max(...times), withLater: true };
  const roundsOf = await meterRounds(tx, site.id, [...points.values()].flat(), span);
  const stored = (check: CheckRef): MeterReading[] =>
    roundsOf(check).flatMap((round) => storedReading(round, check));
  const known = new Map<string, MeterReading[]>();
  function readingsOf(check: CheckRef): MeterReading[] {
    const readings = known.get(checkKey(check)) ?? stored(check);
    known.set(checkKey(check), readings);
    return readings;
  }

  return {
    contextOf(body, stamp) {
      const measure = meterOf(body);
      if (!measure) return undefined;
      const before = rows.get(answerRow, answerKey(body.round.id, body.checkId));
      const live = before ? liveConfirms(before) : [];
      const replaced = live.filter(({ requestId }) => body.seen.includes(requestId));
      const now = readingOf(
        [withCredits(confirmOf(body, stamp), replaced)],
        roundOf(body),
        measure,
      );
      if (!now) return undefined;
      const earlier = checksOfPoint(register, refOf(body))
        .flatMap(readingsOf)
        .filter((each) => each.roundId !== now.roundId && each.atMs <= now.atMs)
        .filter((each) => isInUnit(each, now.unit ?? ''));
      const context = meterContext(latestReadings(earlier), now);
      // With its time in doubt, only its tablet knows which reading came before it.
      if (now.timeInDoubt && !now.replaced && context.use?.amount === undefined)
        return { previousReading: body.previousReading };
      return earlier.length > 0 || now.replaced ? context : undefined;
    },

    note(body, { standing }) {
      const measure = meterOf(body);
      if (!measure) return;
      const [check, checklist] = [refOf(body), checklistOf(rows, body.round)];
      const others = readingsOf(check).filter(({ roundId }) => roundId !== body.round.id);
      const now = readingOf(standing, roundOf(body), measure);
      known.set(
        checkKey(check),
        now ? [...others, { ...now, check, checklist, standing }] : others,
      );
    },

    laterRates: () =>
      [...points.values()].flatMap((checks) =>
        laterRates(checks.flatMap(stored), checks.flatMap(readingsOf)),
      ),
  };
}
