import { and, eq, gt, isNull } from 'drizzle-orm';
import { byName } from '../../../shared/names.ts';
import { KEEP_SETTLED_MS } from '../../../shared/protocol/given-back.ts';
import type { Loss, Recovery } from '../../../shared/restores/api.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { devices } from '../devices/tables.ts';
import { documentsOf } from '../documents/store.ts';
import { operatorsOf } from '../operators/operators.ts';
import { carriedByLastRestore } from './carried.ts';
import { tallyWork } from './lost-work.ts';

const RETURNS = [
  'operator.returned',
  'checklist.returned',
  'schedule.returned',
  'outage.returned',
  'document.returned',
] as const;
/** These come back too, and are not listed one by one. */
const UNLISTED = ['checklist.retired', 'checklist.brought_back', 'equipment.returned'] as const;

type DeviceRow = typeof devices.$inferSelect;
type Return = Decoded<(typeof RETURNS)[number]>;

/** Told to reset, a tablet has yet to send its work again: that takes a later call. */
function hasReported(
  { lastHeardAtMs, lastResetAtMs, unsent }: DeviceRow,
  sinceMs: number,
): boolean {
  return (
    (lastHeardAtMs ?? 0) >= sinceMs && (lastHeardAtMs ?? 0) > (lastResetAtMs ?? 0) && unsent === 0
  );
}

async function listReturned(
  db: Db,
  siteId: string,
  events: Return[],
): Promise<Recovery['returned']> {
  if (events.length === 0) return [];
  const confined = (await operatorsOf(db, siteId)).filter(({ onlyOn }) => onlyOn);
  const current = await db.select().from(checklists).where(eq(checklists.siteId, siteId));
  const lost = (await documentsOf(db, siteId)).filter((document) => document.lost);
  const items = events.map(({ type, subject, data }): Recovery['returned'][number] => {
    const id = subject ?? '';
    if (type === 'operator.returned') {
      const needsLook = confined.some((operator) => operator.id === id);
      return { type: 'operator', id, title: data.name, needsLook };
    }
    if (type === 'document.returned') {
      const needsLook = lost.some((document) => document.id === id);
      return { type: 'document', id, title: data.title, needsLook };
    }
    if (type !== 'checklist.returned') {
      const what = type === 'schedule.returned' ? 'schedule' : 'outage';
      return { type: what, id, title: data.title, needsLook: false };
    }
    const { title, version, inUse } = data;
    const checklist = current.find((each) => each.id === id && !each.retired);
    const needsLook = !inUse && checklist !== undefined;
    return {
      type: 'checklist',
      id,
      title,
      version,
      needsLook,
      versionInUse: checklist?.latestVersion,
    };
  });
  return [...new Map(items.map((item) => [`${item.id}/${item.version}`, item])).values()];
}

type Restore = Decoded<'site.restored'>;
type Told = Decoded<(typeof RETURNS | typeof UNLISTED)[number]>;

/** Leaves out the changes that a tablet has since given back, unless they were undone on purpose. */
function lossOf(restores: Restore[], told: Told[]): Loss | null {
  if (!restores.at(-1)?.data.loss) return null;
  const all: Loss = { tabletRequests: 0, consoleChanges: 0, toRedo: [] };
  for (const { loss, wentBackToMs } of restores.map(({ data }) => data)) {
    if (!loss) continue;
    const isBack = ({ subject, atMs }: Loss['toRedo'][number]): boolean =>
      told.some((event) => event.subject === subject && (event.data.asOfMs ?? 0) >= atMs);
    const toRedo = loss.toRedo.filter((change) => wentBackToMs || !isBack(change));
    all.tabletRequests += loss.tabletRequests;
    all.consoleChanges += loss.consoleChanges - (loss.toRedo.length - toRedo.length);
    all.toRedo.push(...toRedo);
  }
  return all;
}

async function describe(db: Db, restores: Restore[], told: Told[]): Promise<Recovery['restore']> {
  const last = restores.at(-1);
  if (!last) return null;
  const { siteId, atMs, data } = last;
  const carriedOver = (await carriedByLastRestore(db, siteId)).filter(
    ({ change }) => change !== 'tablet.enrolled' && change !== 'member.added',
  );
  const { backupAtMs, wentBackToMs } = data;
  return { atMs, backupAtMs, wentBackToMs, loss: lossOf(restores, told), carriedOver };
}

/** It stands until a supervisor closes it, or nothing more can come back (R7). */
export async function readRecovery(
  db: Db,
  siteId: string,
  nowMs: number,
): Promise<Recovery | null> {
  const closed = (await readEvents(db, siteId, ['site.recovered'])).at(-1);
  const events = await readEvents(
    db,
    siteId,
    ['site.restored', 'work.lost', 'work.returned', ...RETURNS, ...UNLISTED],
    and(gt(log.seq, closed?.seq ?? 0), gt(log.atMs, nowMs - KEEP_SETTLED_MS)),
  );
  const only = <Type extends (typeof events)[number]['type']>(...types: Type[]): Decoded<Type>[] =>
    events.filter(({ type }) => types.includes(type as Type)) as Decoded<Type>[];

  const restore = await describe(db, only('site.restored'), only(...RETURNS, ...UNLISTED));
  const inUse = await db
    .select()
    .from(devices)
    .where(and(eq(devices.siteId, siteId), isNull(devices.revokedAtMs)))
    .orderBy(devices.id);
  inUse.sort(byName);
  const noticedAfterMs = Math.max(closed?.atMs ?? 0, nowMs - KEEP_SETTLED_MS);
  const signsMs = [
    ...inUse.map((device) => device.lastResetAtMs ?? 0).filter((atMs) => atMs > noticedAfterMs),
    ...only('work.lost', 'work.returned').map(({ atMs }) => atMs),
  ];
  if (!restore && signsMs.length === 0) return null;
  const sinceMs = restore?.atMs ?? signsMs.reduce((a, b) => Math.min(a, b));
  const givers = new Set(only('work.returned').map(({ actorId }) => actorId));

  // Where the loss is known, the console's own requests are among the changes to redo.
  const lost = only('work.lost').filter(
    ({ data }) => !restore?.loss || !data.atLeast || data.tabletName,
  );
  return {
    restore,
    ...(await tallyWork(db, siteId, lost, only('work.returned'))),
    returned: await listReturned(db, siteId, only(...RETURNS)),
    equipmentReturned: new Set(only('equipment.returned').map(({ subject }) => subject)).size,
    tablets: inUse
      .filter(({ id, enrolledAtMs, lastResetAtMs, parked }) => {
        const isConcerned = enrolledAtMs <= sinceMs || (lastResetAtMs ?? 0) >= sinceMs;
        return !parked && (isConcerned || givers.has(id));
      })
      .map((device) => ({
        id: device.id,
        name: device.name,
        reported: hasReported(device, sinceMs),
      })),
  };
}
