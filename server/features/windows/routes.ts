import { and, gte, lt, sql } from 'drizzle-orm';
import { holdsAnything, roundTimeMs } from '../../../shared/rounds/round.ts';
import { DAY_MS } from '../../../shared/time.ts';
import {
  type Calendar,
  findRounds,
  getCalendar,
  listComingWindows,
  listPressingWindows,
  listUnreachedChecks,
  PRESSING_DAYS,
} from '../../../shared/windows/api.ts';
import type { WindowState, WindowView } from '../../../shared/windows/window.ts';
import { type Route, route } from '../../core/api/route.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';
import { summariseRounds } from '../rounds/records.ts';
import { rounds } from '../rounds/tables.ts';
import { findRoundsAt } from './find-rounds.ts';
import { comingWindows } from './outlook.ts';
import { unreachedAt } from './unreached.ts';
import { windowsBetween } from './windows.ts';

const MAX_UNSCHEDULED = 5000;

/** What can still be put right comes first. */
const PRESSING: WindowState[] = ['due', 'in_progress', 'no_record', 'missed', 'incomplete', 'late'];

export function mostPressing(windows: WindowView[]): WindowView[] {
  const latestFirst = windows.filter(({ overdue }) => overdue !== false).reverse();
  return PRESSING.flatMap((state) => latestFirst.filter((window) => window.state === state));
}

export async function readCalendar(
  db: Db,
  siteId: string,
  { fromMs, toMs }: { fromMs: number; toMs: number },
  nowMs: number,
): Promise<Calendar> {
  const open = await windowsBetween(db, siteId, fromMs, toMs, nowMs);
  const windows = open.filter(({ opensAtMs }) => opensAtMs >= fromMs);
  // A round can also name a schedule that was lost in a restore (S12).
  const placed = JSON.stringify(windows.flatMap(({ round }) => round?.id ?? []));
  const others = and(
    gte(rounds.atMs, fromMs),
    lt(rounds.atMs, toMs),
    sql`${rounds.id} not in (select value::uuid from json_array_elements_text(${placed}::json))`,
  );
  const unscheduled = (await summariseRounds(db, siteId, others, MAX_UNSCHEDULED, nowMs)).filter(
    holdsAnything,
  );
  unscheduled.sort((a, b) => roundTimeMs(a) - roundTimeMs(b));
  return { windows, stillOpen: open.filter(({ opensAtMs }) => opensAtMs < fromMs), unscheduled };
}

export const windowRoutes: Route[] = [
  route(listUnreachedChecks, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => unreachedAt(db, params.siteId)),
  ),

  route(getCalendar, ({ deps, params, query }) =>
    inSnapshot(deps.db, (db) => readCalendar(db, params.siteId, query, deps.now())),
  ),

  route(findRounds, ({ deps, params, query }) =>
    inSnapshot(deps.db, (db) => findRoundsAt(db, params.siteId, query, deps.now())),
  ),

  route(listComingWindows, ({ deps, params }) =>
    inSnapshot(deps.db, (db) => comingWindows(db, params.siteId, deps.now())),
  ),

  route(listPressingWindows, async ({ deps, params }) => {
    const nowMs = deps.now();
    const windows = await inSnapshot(deps.db, (db) =>
      windowsBetween(db, params.siteId, nowMs - PRESSING_DAYS * DAY_MS, nowMs, nowMs),
    );
    return mostPressing(windows);
  }),
];
