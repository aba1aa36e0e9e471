import { and, eq, gte, lt, or } from 'drizzle-orm';
import type { Device } from '../../../shared/devices/api.ts';
import type { Assessment } from '../../../shared/rounds/assess.ts';
import type { Round } from '../../../shared/rounds/round.ts';
import type { Schedule } from '../../../shared/schedules/schedule.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { earliestOpeningMs, viewWindows } from '../../../shared/windows/windows.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { devicesOf } from '../devices/devices.ts';
import { assessGiven, givenInRound, roundSettings } from '../rounds/assess.ts';
import { rounds } from '../rounds/tables.ts';
import { schedulesOf } from '../schedules/schedules.ts';

interface Walk {
  round: Round;
  assess(): Assessment;
}

/** The rounds that can matter to a period, by id. */
async function walksOf(
  db: Db,
  siteId: string,
  schedules: Schedule[],
  { fromMs, toMs, nowMs }: Record<'fromMs' | 'toMs' | 'nowMs', number>,
): Promise<Map<string, Walk>> {
  const inReach = schedules.map((schedule) =>
    and(eq(rounds.scheduleId, schedule.id), gte(rounds.atMs, earliestOpeningMs(schedule, fromMs))),
  );
  const [rows, settingOf] = await Promise.all([
    db
      .select({ round: rounds.round, given: givenInRound })
      .from(rounds)
      .where(and(eq(rounds.siteId, siteId), lt(rounds.atMs, toMs), or(...inReach))),
    roundSettings(db, siteId, nowMs),
  ]);
  const walks = new Map<string, Walk>();
  for (const { round, given } of rows) {
    const setting = await settingOf(round);
    walks.set(round.id, { round, assess: () => assessGiven(setting, given).assessment });
  }
  return walks;
}

function mayHoldWork(tablet: Device, closesAtMs: number): boolean {
  const { parked, revokedAtMs, enrolledAtMs, lastHeardAtMs, unsent } = tablet;
  if (parked || revokedAtMs !== null || enrolledAtMs >= closesAtMs) return false;
  return (lastHeardAtMs ?? 0) < closesAtMs || unsent > 0;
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
  const [walks, titles, tablets] = await Promise.all([
    walksOf(db, siteId, schedules, { fromMs, toMs, nowMs }),
    db.select().from(checklists).where(eq(checklists.siteId, siteId)),
    devicesOf(db, siteId),
  ]);

  const views = viewWindows(
    {
      schedules,
      rounds: new Map([...walks].map(([id, { round }]) => [id, round])),
      titleOf: (checklistId) => titles.find(({ id }) => id === checklistId)?.title ?? '',
      assess: ({ id }) => walks.get(id)?.assess(),
    },
    fromMs,
    toMs,
    nowMs,
  );
  return views.map((view) => {
    if (view.state !== 'no_record' && view.state !== 'missed') return view;
    const silent = tablets.filter((tablet) => mayHoldWork(tablet, view.closesAtMs));
    return { ...view, waitingFor: silent.map(({ id, name }) => ({ id, name })) };
  });
}
