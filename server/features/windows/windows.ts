import { and, eq, gte, lt, or, type SQL } from 'drizzle-orm';
import type { Device } from '../../../shared/devices/api.ts';
import type { Assessment } from '../../../shared/rounds/assess.ts';
import type { ScheduleWindow, WindowView } from '../../../shared/windows/window.ts';
import {
  earliestOpeningMs,
  type RoundFacts,
  viewWindow,
  viewWindows,
} from '../../../shared/windows/windows.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { devicesOf } from '../devices/devices.ts';
import { assessGiven, givenInRound, roundSettings } from '../rounds/assess.ts';
import { rounds } from '../rounds/tables.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { isOneOf, longRoundIds } from './long-rounds.ts';

/** The rounds that match, and what it takes to judge them. */
async function factsOf(
  db: Db,
  siteId: string,
  where: SQL | undefined,
  nowMs: number,
): Promise<RoundFacts> {
  const [rows, settingOf, titles] = await Promise.all([
    db
      .select({ round: rounds.round, given: givenInRound })
      .from(rounds)
      .where(and(eq(rounds.siteId, siteId), where)),
    roundSettings(db, siteId, nowMs),
    db.select().from(checklists).where(eq(checklists.siteId, siteId)),
  ]);
  const assessors = new Map<string, () => Assessment>();
  for (const { round, given } of rows) {
    const setting = await settingOf(round);
    assessors.set(round.id, () => assessGiven(setting, given).assessment);
  }
  return {
    rounds: new Map(rows.map(({ round }) => [round.id, round])),
    titleOf: (checklistId) => titles.find(({ id }) => id === checklistId)?.title ?? '',
    assess: ({ id }) => assessors.get(id)?.(),
  };
}

function mayHoldWork(tablet: Device, closesAtMs: number): boolean {
  const { parked, revokedAtMs, enrolledAtMs, lastHeardAtMs, unsent } = tablet;
  if (parked || revokedAtMs !== null || enrolledAtMs >= closesAtMs) return false;
  return (lastHeardAtMs ?? 0) < closesAtMs || unsent > 0;
}

export async function withWaitingFor(
  db: Db,
  siteId: string,
  views: WindowView[],
): Promise<WindowView[]> {
  const tablets = await devicesOf(db, siteId);
  return views.map((view) => {
    if (view.state !== 'no_record' && view.state !== 'missed') return view;
    const silent = tablets.filter((tablet) => mayHoldWork(tablet, view.closesAtMs));
    return { ...view, waitingFor: silent.map(({ id, name }) => ({ id, name })) };
  });
}

/**
 * Every window that is open at some time from `fromMs` up to `toMs`, in order of opening.
 * To count each window in one period only, keep those whose `opensAtMs` lies in it.
 */
export async function windowsBetween(
  db: Db,
  siteId: string,
  fromMs: number,
  toMs: number,
  nowMs: number,
): Promise<WindowView[]> {
  const schedules = await schedulesOf(db, siteId);
  if (schedules.length === 0) return [];
  const inReach = schedules.map((schedule) =>
    and(eq(rounds.scheduleId, schedule.id), gte(rounds.atMs, earliestOpeningMs(schedule, fromMs))),
  );
  const isLong = isOneOf(longRoundIds(schedules, fromMs, fromMs));
  const where = or(and(lt(rounds.atMs, toMs), or(...inReach)), isLong);
  const facts = await factsOf(db, siteId, where, nowMs);
  return withWaitingFor(db, siteId, viewWindows({ ...facts, schedules }, fromMs, toMs, nowMs));
}

/** These windows with their states, however far apart they lie. */
export async function viewsOf(
  db: Db,
  siteId: string,
  windows: ScheduleWindow[],
  nowMs: number,
): Promise<WindowView[]> {
  if (windows.length === 0) return [];
  const ids = windows.map(({ roundId }) => roundId);
  const facts = await factsOf(db, siteId, isOneOf(ids), nowMs);
  const views = windows.flatMap((window) => viewWindow(facts, window, nowMs) ?? []);
  return withWaitingFor(db, siteId, views);
}
