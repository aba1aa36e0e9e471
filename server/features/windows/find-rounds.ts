import { and, eq, gte, lt, max, min, type SQL, sql } from 'drizzle-orm';
import type { Page, QueryOf } from '../../../shared/api/endpoint.ts';
import type { RoundSummary } from '../../../shared/rounds/api.ts';
import { assessmentSchema, stateOf } from '../../../shared/rounds/assess.ts';
import { holdsAnything } from '../../../shared/rounds/round.ts';
import { reachDays } from '../../../shared/schedules/recurrence.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { type findRounds, MAX_CALENDAR_DAYS } from '../../../shared/windows/api.ts';
import {
  type ListedRound,
  mayPass,
  type Outline,
  passes,
  type RoundFilter,
} from '../../../shared/windows/listed.ts';
import { standingOf, UNSCHEDULED_STATES } from '../../../shared/windows/window.ts';
import { type Timetable, viewWindows } from '../../../shared/windows/windows.ts';
import type { Db } from '../../platform/database.ts';
import { answers } from '../answers/tables.ts';
import { checklists } from '../checklists/tables.ts';
import { summariseRounds } from '../rounds/records.ts';
import { rounds } from '../rounds/tables.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { isOneOf } from './long-rounds.ts';
import { withWaitingFor } from './windows.ts';

// A window is derived and its state is not stored, so a search walks back through time.
// These bound the work of one call. What is left is the next page's.
const STEP_MS = 14 * DAY_MS;
const MAX_STEPS = 27;
const MAX_ROUNDS_READ = 1000;

interface Search {
  db: Db;
  siteId: string;
  nowMs: number;
  filter: RoundFilter;
  schedules: Timetable[];
  titleOf(checklistId: string): string;
}

function workedOnBy(id: string): SQL {
  const by = JSON.stringify({ by: { id } });
  return sql`(${rounds.round}->'started' @> ${by}::text::jsonb
    or ${rounds.round}->'finished' @> ${by}::text::jsonb
    or ${rounds.round}->'skipped' @> ${by}::text::jsonb
    or exists (select from ${answers} as a
      where a.site_id = ${rounds.siteId} and a.round_id = ${rounds.id}
        and a.standing || a.conflicts @> ${`[${by}]`}::text::jsonb))`;
}

/** The windows that open in a period, and its other rounds, latest first. No answer is read. */
async function outlinesIn(search: Search, fromMs: number, toMs: number): Promise<Outline[]> {
  const { db, siteId, nowMs, schedules, titleOf } = search;
  const stored = await db
    .select({ round: rounds.round, oversight: rounds.oversight, atMs: rounds.atMs })
    .from(rounds)
    .where(and(eq(rounds.siteId, siteId), gte(rounds.atMs, fromMs), lt(rounds.atMs, toMs)));
  const rows = new Map(
    stored.filter(({ round }) => holdsAnything(round)).map((row) => [row.round.id, row]),
  );
  const known = new Map([...rows].map(([id, { round }]) => [id, round]));
  const facts = { rounds: known, schedules, titleOf, assess: () => undefined };
  const opened = viewWindows(facts, fromMs, toMs, nowMs).filter((each) => each.opensAtMs >= fromMs);

  const outlines = new Map<string, Outline>();
  for (const [roundId, { round, oversight, atMs }] of rows) {
    const { checklistId } = round;
    const [title, state] = [titleOf(checklistId), UNSCHEDULED_STATES[stateOf(round)]];
    outlines.set(roundId, { roundId, checklistId, title, atMs, state, oversight });
  }
  for (const window of await withWaitingFor(db, siteId, opened)) {
    const { roundId, checklistId, title, opensAtMs: atMs, state, overdue } = window;
    const { oversight } = rows.get(roundId) ?? {};
    outlines.set(roundId, { roundId, checklistId, title, atMs, state, overdue, window, oversight });
  }
  return [...outlines.values()].sort(
    (a, b) => b.atMs - a.atMs || a.roundId.localeCompare(b.roundId),
  );
}

function withRound(outline: ListedRound, round: RoundSummary, nowMs: number): ListedRound {
  const { window } = outline;
  if (!window) return { ...outline, round, state: UNSCHEDULED_STATES[round.state] };
  const { state } = standingOf(window, window.round, nowMs, round.state === 'incomplete');
  return {
    ...outline,
    round,
    state,
    window: { ...window, state, assessment: assessmentSchema.parse(round) },
  };
}

/** Reads their answers, and gives those that pass. */
async function judge(search: Search, outlines: Outline[]): Promise<ListedRound[]> {
  const { db, siteId, nowMs, filter } = search;
  const ids = outlines.map(({ roundId }) => roundId);
  const where = and(isOneOf(ids), filter.operatorId ? workedOnBy(filter.operatorId) : undefined);
  const summaries = await summariseRounds(db, siteId, where, ids.length, nowMs);
  return outlines
    .flatMap(({ oversight, ...outline }) => {
      if (!oversight) return outline;
      const round = summaries.find(({ id }) => id === outline.roundId);
      return round ? withRound(outline, round, nowMs) : [];
    })
    .filter((listed) => passes(listed, filter));
}

/** The first `count`, and any at the same moment as the last: a page ends at a time. */
function firstOf<Item extends { atMs: number }>(items: Item[], count: number): Item[] {
  const lastMs = items[count - 1]?.atMs ?? -Infinity;
  return items.filter(({ atMs }) => atMs >= lastMs);
}

export async function findRoundsAt(
  db: Db,
  siteId: string,
  { fromMs = 0, toMs, before = Infinity, limit = 50, ...filter }: QueryOf<typeof findRounds>,
  nowMs: number,
): Promise<Page<ListedRound>> {
  const [schedules, titles, [span]] = await Promise.all([
    schedulesOf(db, siteId),
    db.select().from(checklists).where(eq(checklists.siteId, siteId)),
    db
      .select({ earliestMs: min(rounds.atMs), latestMs: max(rounds.atMs) })
      .from(rounds)
      .where(eq(rounds.siteId, siteId)),
  ]);
  const titleOf = (id: string): string => titles.find((each) => each.id === id)?.title ?? '';
  const search = { db, siteId, nowMs, filter, schedules, titleOf };

  // A schedule's first window may have been open already when the schedule was made.
  const startsMs = schedules.flatMap(({ revisions }) =>
    revisions.map(({ fromMs, repeat }) => fromMs - reachDays(repeat) * DAY_MS),
  );
  const floorMs = Math.max(fromMs, Math.min(span?.earliestMs ?? Infinity, ...startsMs));
  const aheadMs = nowMs + MAX_CALENDAR_DAYS * DAY_MS;
  // A window can be skipped before it opens, and its round then lies ahead.
  const presentMs = Math.max(nowMs, Math.min(span?.latestMs ?? 0, aheadMs)) + 1;
  let highMs = Math.min(before, toMs ?? (filter.state === 'upcoming' ? aheadMs : presentMs));
  const isWanted = (outline: Outline): boolean =>
    mayPass(outline, filter) && (outline.state !== 'upcoming' || !!(toMs || filter.state));

  const items: ListedRound[] = [];
  let read = 0;
  for (let step = 0; step < MAX_STEPS && highMs > floorMs; step++) {
    const lowMs = Math.max(floorMs, highMs - STEP_MS);
    const waiting = (await outlinesIn(search, lowMs, highMs)).filter(isWanted);
    while (waiting.length > 0) {
      if (items.length >= limit || read >= MAX_ROUNDS_READ) return { items, next: highMs };
      const batch = waiting.splice(0, firstOf(waiting, limit).length);
      const passed = await judge(search, batch);
      const taken = firstOf(passed, limit - items.length);
      items.push(...taken);
      read += batch.filter(({ oversight }) => oversight).length;
      if (taken.length < passed.length) return { items, next: taken.at(-1)?.atMs ?? highMs };
      highMs = batch.at(-1)?.atMs ?? lowMs;
    }
    highMs = lowMs;
  }
  return { items, next: highMs > floorMs ? highMs : null };
}
