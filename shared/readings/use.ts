import { isHours, type Use } from '../checks/meter.ts';
import { rounded } from '../checks/numbers.ts';
import { plain } from '../checks/plain.ts';
import type { Context } from '../checks/rules.ts';
import { DAY_MS, HOUR_MS } from '../time.ts';
import { isInUnit, type Reading } from './reading.ts';

/** No use depends on more of the readings before it than this, so a tablet holds enough. */
export const LOOK_BACK = 8;
/** Over less, a rate says more about the minute of reading than about the day. */
const SHORTEST_SPAN_MS = 4 * HOUR_MS;
/** A reading is typed a while after it is taken, and a paper round has one time for all. */
const CLOCK_SLACK_HOURS = 0.5;
/** A drop is a rollover if the use that it implies is within this many times the usual. */
const USUAL_FACTOR = 5;
/** Or within this part of the dial. A digit left out near the top implies a tenth of it. */
const PART_OF_DIAL = { withUsual: 0.001, without: 0.05, atMost: 0.5 };

/** Readings that follow from one another, each with the use since the first. */
type Run = (Reading & { total: number })[];

function startOfRun(reading: Reading): Run {
  return [{ ...reading, total: 0 }];
}

/** What the dial's last digit is worth. */
function stepOf({ reading, decimals, multiplier = 1 }: Reading): number {
  return multiplier / 10 ** (decimals ?? String(reading).split('.')[1]?.length ?? 0);
}

function timed(run: Run): Run {
  return run.filter(({ timeInDoubt }) => !timeInDoubt);
}

function usualPerMs(run: Run): number {
  const [first, last] = [timed(run)[0], timed(run).at(-1)];
  if (!first || !last || last.atMs - first.atMs < SHORTEST_SPAN_MS) return 0;
  return (last.total - first.total) / (last.atMs - first.atMs);
}

/** What one dial counted from the run's last reading to `to`. Undefined if it went back. */
function counted(run: Run, last: Reading, to: Reading): number | undefined {
  const { reading, multiplier = 1, rollsOverAt } = to;
  if (reading >= last.reading) return (reading - last.reading) * multiplier;
  if (!rollsOverAt || last.reading >= rollsOverAt || reading < 0) return undefined;

  const dial = rollsOverAt * multiplier;
  const amount = dial + (reading - last.reading) * multiplier;
  const usual = usualPerMs(run) * Math.max(DAY_MS, to.timeInDoubt ? 0 : to.atMs - last.atMs);
  const likely = usual
    ? Math.max(usual * USUAL_FACTOR, dial * PART_OF_DIAL.withUsual)
    : dial * PART_OF_DIAL.without;
  return amount <= Math.min(likely, dial * PART_OF_DIAL.atMost) ? amount : undefined;
}

function outruns(run: Run, now: Reading, total: number): boolean {
  const from = timed(run).at(-1);
  if (!isHours(now.unit) || now.timeInDoubt || !from || now.atMs < from.atMs) return false;
  return total - from.total > (now.atMs - from.atMs) / HOUR_MS + stepOf(now) + CLOCK_SLACK_HOURS;
}

/** Over the time since the last reading that is old enough, and whose time is sure. */
function rateOf(run: Run, now: Reading, total: number): Use {
  const from = timed(run).findLast(({ atMs }) => now.atMs - atMs >= SHORTEST_SPAN_MS);
  if (!from || now.timeInDoubt) return {};
  const days = (now.atMs - from.atMs) / DAY_MS;
  const exact = Math.min((total - from.total) / days, isHours(now.unit) ? 24 : Infinity);
  const perDay = exact >= 100 ? Math.round(exact) : Number(exact.toPrecision(3));
  return days < 1 ? { perDay, margin: rounded(stepOf(now) * (1 / days - 1)) } : { perDay };
}

function acrossReplacement(run: Run, now: Reading, start: number, final?: number): Use {
  const [across, last] = ['replacement' as const, run.at(-1)];
  const onNew = (now.reading - start) * (now.multiplier ?? 1);
  if (onNew < 0) return { across };
  const onOld =
    last && final !== undefined
      ? counted(run, last, { ...last, reading: final, atMs: now.atMs })
      : undefined;
  if (!last || onOld === undefined || outruns(run, now, last.total + onOld + onNew))
    return { across, amount: rounded(onNew), isPartial: true };
  const amount = rounded(onOld + onNew);
  return { across, amount, ...rateOf(run, now, last.total + amount) };
}

function usageAfter(run: Run, now: Reading): Use {
  if (now.replaced) return acrossReplacement(run, now, now.replaced.start, now.replaced.final);
  const last = run.at(-1);
  if (!last) return {};
  const amount = counted(run, last, now);
  if (amount === undefined) {
    // A reading whose time is in doubt may be out of its order, so it proves nothing.
    const sure = now.timeInDoubt ? undefined : timed(run).at(-1);
    return sure && counted(run, sure, now) === undefined ? { fault: 'backwards' } : {};
  }
  const total = last.total + amount;
  if (outruns(run, now, total)) return { fault: 'outran' };
  const across = now.reading < last.reading ? 'rollover' : undefined;
  return { amount: rounded(amount), across, ...rateOf(run, now, total) };
}

/** Two people may each record one replacement, neither having heard from the other. */
function repeatsReplacement(earlier: Reading[], { replaced, reading }: Reading): boolean {
  const last = earlier.at(-1);
  if (!replaced || !last || reading < last.reading) return false;
  const at = earlier.findLastIndex((each) => each.replaced);
  const other = earlier[at]?.replaced;
  if (!other) return false;
  if (replaced.final === undefined) return replaced.start <= last.reading;
  return replaced.final >= (earlier[at - 1]?.reading ?? other.final ?? Infinity);
}

function follows({ amount, isPartial }: Use): boolean {
  return amount !== undefined && !isPartial;
}

/**
 * The use at each of a meter's readings, which are in one unit and oldest first. A reading that
 * does not fit gets no use, and the next shows what it was: a slip if that one carries on from the
 * readings before, and otherwise a new beginning.
 */
export function usesOf(readings: Reading[]): Use[] {
  let run: Run = [];
  let misfit: Reading | undefined;
  return readings.map((given, index) => {
    const earlier = readings.slice(Math.max(0, index - LOOK_BACK), index);
    const now = repeatsReplacement(earlier, given) ? { ...given, replaced: undefined } : given;
    const from = misfit && !follows(usageAfter(run, now)) ? startOfRun(misfit) : run;
    const found = usageAfter(from, now);
    // JSON has no Infinity, which two huge numbers could give.
    const use = [found.amount, found.perDay, found.margin].includes(Infinity) ? {} : found;

    misfit = undefined;
    if (follows(use)) {
      const total = (from.at(-1)?.total ?? 0) + (use.amount ?? 0);
      run = [...from, { ...now, total }].slice(-LOOK_BACK);
    } else if (now.replaced || run.length === 0) run = startOfRun(now);
    else misfit = now;
    return use;
  });
}

/** `usesOf` for all of a point's readings, in any order. Each unit has a series of its own. */
export function usesByRound(readings: Reading[]): Map<string, Use | undefined> {
  const inOrder = [...readings].sort((a, b) => a.atMs - b.atMs);
  const units = new Set(readings.map(({ unit = '' }) => plain(unit)));
  return new Map(
    [...units].flatMap((unit) => {
      const series = inOrder.filter((reading) => isInUnit(reading, unit));
      const uses = usesOf(series);
      return series.map(({ roundId }, at) => [roundId, uses[at]]);
    }),
  );
}

/** What to judge a meter's reading by, given those before it. */
export function meterContext(earlier: Reading[], now: Reading): Context {
  const use = usesOf([...earlier, now]).at(-1);
  const last = earlier.at(-1)?.reading;
  // 0.1.0 knows only the previous reading, and takes any drop from it for a fault.
  const isExcused = last !== undefined && now.reading < last && use?.fault !== 'backwards';
  return { use, previousReading: isExcused ? undefined : last };
}
