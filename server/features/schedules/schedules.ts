import { and, eq, type SQL } from 'drizzle-orm';
import { refusal } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { type ChangeFields, changesBetween } from '../../../shared/log/changes.ts';
import type { ScheduleInput } from '../../../shared/schedules/api.ts';
import {
  misfitOf,
  revisionsAfter,
  type Schedule,
  type ScheduleChange,
} from '../../../shared/schedules/schedule.ts';
import { found } from '../../core/api/route.ts';
import { readEvents } from '../../core/log/read-events.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { readVersion } from '../checklists/versions.ts';
import { type Edit, type ScheduleRow, schedules } from './tables.ts';

export const MAX_RUNNING_SCHEDULES = 200;

type SiteChange = ScheduleChange & { seq: number; checklistId: string | null };

/** The log already says when the time zone changed and when a checklist was retired. */
export async function siteChanges(db: Db, siteId: string): Promise<SiteChange[]> {
  const events = await readEvents(db, siteId, [
    'site.created',
    'site.updated',
    'checklist.retired',
    'checklist.brought_back',
  ]);
  return events.map(({ seq, atMs, type, subject, data }) =>
    type === 'site.created' || type === 'site.updated'
      ? { seq, atMs, checklistId: null, timeZone: data.timeZone }
      : { seq, atMs, checklistId: subject, retired: type === 'checklist.retired' },
  );
}

/** Gives the site's time zone at any moment. Before the site was made, it is the first. */
export async function timeZoneHistory(db: Db, siteId: string): Promise<(atMs: number) => string> {
  const changes = (await siteChanges(db, siteId)).filter(({ timeZone }) => timeZone);
  return (atMs) =>
    (changes.findLast((change) => change.atMs <= atMs) ?? changes[0])?.timeZone ?? 'UTC';
}

export function lastEdit({ edits }: ScheduleRow): Edit {
  return edits.at(-1) ?? edits[0];
}

export async function toSchedules(
  db: Db,
  siteId: string,
  rows: ScheduleRow[],
): Promise<Schedule[]> {
  const around = rows.length > 0 ? await siteChanges(db, siteId) : [];
  return rows.map((row) => {
    const { id, checklistId, edits } = row;
    const { plan, status } = lastEdit(row);
    const changes = around.filter((change) => (change.checklistId ?? checklistId) === checklistId);
    const revisions = revisionsAfter([...changes, ...edits].sort((a, b) => a.seq - b.seq));
    return { id, checklistId, version: edits.length, status, plan, revisions };
  });
}

/** In the order they were made. */
export async function schedulesOf(db: Db, siteId: string, where?: SQL): Promise<Schedule[]> {
  const rows = await db
    .select()
    .from(schedules)
    .where(and(eq(schedules.siteId, siteId), where));
  rows.sort(({ edits: [a] }, { edits: [b] }) => a.atMs - b.atMs || a.seq - b.seq);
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
  const misfit = misfitOf(input.plan);
  if (misfit) {
    const use =
      misfit === 'noticeDays' ? 'that is weekly or rarer' : 'with a start, in place of minutes';
    throw new Problem('invalid', `plan.${misfit}: is only for a repeat ${use}`);
  }
  // A round's id keeps only the start of its schedule's.
  if (!before && rows.some((row) => row.id.startsWith(id.slice(0, 24)))) {
    throw new Problem('invalid', "scheduleId: starts like another schedule's; use a random UUID");
  }
  const others = rows.filter((row) => row !== before && lastEdit(row).status !== 'ended');
  if (input.status !== 'ended' && others.length >= MAX_RUNNING_SCHEDULES) {
    throw refusal({ cause: 'too_many_schedules', limit: MAX_RUNNING_SCHEDULES });
  }
}

function fieldsOf({ plan, status }: Pick<Edit, 'plan' | 'status'>): ChangeFields {
  return { status, ...plan, ...plan.repeat };
}

export async function saveSchedule(
  { tx, site, nowMs, append, save }: SiteWrite,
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
    const changes = last && changesBetween(fieldsOf(last), fieldsOf(input));
    const type = before ? 'schedule.changed' : 'schedule.created';
    const data = { checklistId, title, status, ...plan, changes };
    const seq = append({ type, subject: id, data });
    const edit = { seq, atMs: nowMs, plan, status };
    const edits: ScheduleRow['edits'] = before ? [...before.edits, edit] : [edit];
    await save(schedules, [{ id, checklistId, edits }]);
  }
  const [schedule] = await schedulesOf(tx, site.id, eq(schedules.id, id));
  return found(schedule);
}
