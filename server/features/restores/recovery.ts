import { and, eq, gt, isNull } from 'drizzle-orm';
import { KEEP_SETTLED_MS } from '../../../shared/protocol/given-back.ts';
import type { Loss, Recovery } from '../../../shared/restores/api.ts';
import { type Decoded, readEvents } from '../../core/log/read-events.ts';
import { log } from '../../core/log/tables.ts';
import type { Db } from '../../platform/database.ts';
import { alphabetically } from '../../platform/plain-text.ts';
import { checklists } from '../checklists/tables.ts';
import { devices } from '../devices/tables.ts';
import { operatorsOf } from '../operators/operators.ts';
import { tallyWork } from './lost-work.ts';

const RETURNS = [
  'operator.returned',
  'checklist.returned',
  'schedule.returned',
  'outage.returned',
] as const;
const RETIREMENTS = ['checklist.retired', 'checklist.brought_back'] as const;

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
  const items = events.map(({ type, subject, data }): Recovery['returned'][number] => {
    const id = subject ?? '';
    if (type === 'operator.returned') {
      const needsLook = confined.some((operator) => operator.id === id);
      return { type: 'operator', id, title: data.name, needsLook };
    }
    if (type !== 'checklist.returned') {
      const what = type === 'schedule.returned' ? 'schedule' : 'outage';
      return { type: what, id, title: data.title, needsLook: false };
    }
    const { title, version, inUse } = data;
    const needsLook = !inUse && current.some((each) => each.id === id && !each.retired);
    return { type: 'checklist', id, title, version, needsLook };
  });
  return [...new Map(items.map((item) => [`${item.id}/${item.version}`, item])).values()];
}

/** Leaves out the changes that a tablet has since given back. */
function stillToRedo(
  loss: Loss,
  events: Decoded<(typeof RETURNS | typeof RETIREMENTS)[number]>[],
): Loss {
  const toRedo = loss.toRedo.filter(
    ({ subject, atMs }) =>
      !events.some((event) => event.subject === subject && (event.data.asOfMs ?? 0) >= atMs),
  );
  const consoleChanges = loss.consoleChanges - (loss.toRedo.length - toRedo.length);
  return { ...loss, consoleChanges, toRedo };
}

/** It stands until a supervisor closes it, or nothing more can come back (R7). */
export async function readRecovery(
  db: Db,
  siteId: string,
  nowMs: number,
): Promise<Recovery | null> {
  const latest = (await readEvents(db, siteId, ['site.restored', 'site.recovered'])).at(-1);
  const noticedAfterMs = Math.max(latest?.atMs ?? 0, nowMs - KEEP_SETTLED_MS);
  const restore =
    latest?.type === 'site.restored' && latest.atMs === noticedAfterMs ? latest : undefined;
  const events = await readEvents(
    db,
    siteId,
    ['work.lost', 'work.returned', ...RETURNS, ...RETIREMENTS],
    and(gt(log.seq, latest?.seq ?? 0), gt(log.atMs, nowMs - KEEP_SETTLED_MS)),
  );
  const only = <Type extends (typeof events)[number]['type']>(...types: Type[]): Decoded<Type>[] =>
    events.filter(({ type }) => types.includes(type as Type)) as Decoded<Type>[];

  const inUse = await db
    .select()
    .from(devices)
    .where(and(eq(devices.siteId, siteId), isNull(devices.revokedAtMs)))
    .orderBy(alphabetically(devices.name));
  const signsMs = [
    ...inUse.map((device) => device.lastResetAtMs ?? 0).filter((atMs) => atMs > noticedAfterMs),
    ...only('work.lost', 'work.returned').map(({ atMs }) => atMs),
  ];
  if (!restore && signsMs.length === 0) return null;
  const sinceMs = restore ? restore.atMs : signsMs.reduce((a, b) => Math.min(a, b));

  const loss = restore?.data.loss;
  // Where the loss is known, the console's own requests are among the changes to redo.
  const lost = only('work.lost').filter(({ data }) => !(loss && data.atLeast && !data.tabletName));
  return {
    restore: restore
      ? {
          atMs: restore.atMs,
          backupAtMs: restore.data.backupAtMs,
          loss: loss ? stillToRedo(loss, only(...RETURNS, ...RETIREMENTS)) : null,
        }
      : null,
    ...(await tallyWork(db, siteId, lost, only('work.returned'))),
    returned: await listReturned(db, siteId, only(...RETURNS)),
    tablets: inUse
      .filter(({ enrolledAtMs, lastResetAtMs, parked }) => {
        return !parked && (enrolledAtMs <= sinceMs || (lastResetAtMs ?? 0) >= sinceMs);
      })
      .map((device) => ({
        id: device.id,
        name: device.name,
        reported: hasReported(device, sinceMs),
      })),
  };
}
