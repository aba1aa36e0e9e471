import { and, eq, inArray, isNull, type SQL } from 'drizzle-orm';
import { Problem } from '../../../shared/api/problems.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import type { ScheduleInput } from '../../../shared/schedules/api.ts';
import { revisionsAfter, type Schedule, type Turn } from '../../../shared/schedules/schedule.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { readVersion } from '../checklists/versions.ts';
import { type Edit, type ScheduleRow, schedules } from './tables.ts';

export const MAX_RUNNING_SCHEDULES = 200;

const SITE_EVENTS = ['site.created', 'site.updated'];
const CHECKLIST_EVENTS = ['checklist.retired', 'checklist.brought_back'];

type SiteTurn = Turn & { seq: number; checklistId: string | null };

/** The log already says when the time zone changed and when a checklist was retired. */
async function siteTurns(db: Db, siteId: string): Promise<SiteTurn[]> {
  const types = inArray(log.type, [...SITE_EVENTS, ...CHECKLIST_EVENTS]);
  const events = await db
    .select()
    .from(log)
    .where(and(eq(log.siteId, siteId), isNull(log.outcome), types));
  return events.map(({ seq, atMs, type, subject, data }) =>
    SITE_EVENTS.includes(type)
      ? { seq, atMs, checklistId: null, timeZone: JSON.parse(data).timeZone }
      : { seq, atMs, checklistId: subject, retired: type === 'checklist.retired' },
  );
}

/** Gives the site's time zone at any moment. Before the site was made, it is the first. */
export async function timeZoneHistory(db: Db, siteId: string): Promise<(atMs: number) => string> {
  const turns = (await siteTurns(db, siteId)).filter(({ timeZone }) => timeZone);
  turns.sort((a, b) => a.seq - b.seq);
  return (atMs) => (turns.findLast((turn) => turn.atMs <= atMs) ?? turns[0])?.timeZone ?? 'UTC';
}

function lastEdit({ edits }: ScheduleRow): Edit {
  return edits.at(-1) ?? edits[0];
}

export async function toSchedules(
  db: Db,
  siteId: string,
  rows: ScheduleRow[],
): Promise<Schedule[]> {
  const around = rows.length > 0 ? await siteTurns(db, siteId) : [];
  return rows.map((row) => {
    const { id, checklistId, edits } = row;
    const { plan, status } = lastEdit(row);
    const turns = around.filter((turn) => (turn.checklistId ?? checklistId) === checklistId);
    const revisions = revisionsAfter([...turns, ...edits].sort((a, b) => a.seq - b.seq));
    return { id, checklistId, version: edits.length, status, plan, revisions };
  });
}

/** In the order they were made. */
export async function schedulesOf(db: Db, siteId: string, where?: SQL): Promise<Schedule[]> {
  const rows = await db
    .select()
    .from(schedules)
    .where(and(eq(schedules.siteId, siteId), where));
  rows.sort((a, b) => a.edits[0].seq - b.edits[0].seq);
  return toSchedules(db, siteId, rows);
}

function refuseUnlessAllowed(rows: ScheduleRow[], id: string, input: ScheduleInput): void {
  const before = rows.find((row) => row.id === id);
  const version = before?.edits.length ?? 0;
  if (version !== input.basedOn) {
    throw new Problem('stale', `The latest version is ${version}, not ${input.basedOn}.`);
  }
  if (before && before.checklistId !== input.checklistId) {
    throw new Problem('invalid', 'checklistId: cannot change; end this schedule and add another');
  }
  // A round's id keeps only the start of its schedule's.
  if (!before && rows.some((row) => row.id.startsWith(id.slice(0, 24)))) {
    throw new Problem('invalid', "scheduleId: starts like another schedule's; use a random UUID");
  }
  const others = rows.filter((row) => row !== before && lastEdit(row).status !== 'ended');
  if (input.status !== 'ended' && others.length >= MAX_RUNNING_SCHEDULES) {
    throw new Problem(
      'invalid',
      `A site can have ${MAX_RUNNING_SCHEDULES} schedules; end one first.`,
    );
  }
}

export async function saveSchedule(
  { tx, site, nowMs, append }: SiteWrite,
  id: string,
  input: ScheduleInput,
): Promise<Schedule> {
  const { checklistId, plan, status } = input;
  const { title } = found(await readVersion(tx, site.id, checklistId));
  const rows = await tx.select().from(schedules).where(eq(schedules.siteId, site.id));
  const before = rows.find((row) => row.id === id);
  const last = before && lastEdit(before);
  const isRetry =
    before?.checklistId === checklistId &&
    canonicalJson([last?.plan, last?.status]) === canonicalJson([plan, status]);

  if (!isRetry) {
    refuseUnlessAllowed(rows, id, input);
    const type = before ? 'schedule.changed' : 'schedule.created';
    const seq = append({ type, subject: id, data: { checklistId, title, status, ...plan } });
    const edit = { seq, atMs: nowMs, plan, status };
    const edits: ScheduleRow['edits'] = before ? [...before.edits, edit] : [edit];
    await tx
      .insert(schedules)
      .values({ siteId: site.id, id, seq, checklistId, edits })
      .onConflictDoUpdate({ target: [schedules.siteId, schedules.id], set: { seq, edits } });
  }
  const [schedule] = await schedulesOf(tx, site.id, eq(schedules.id, id));
  return found(schedule);
}
