import { and, eq, gt, lte } from 'drizzle-orm';
import { refusal } from '../../../shared/api/causes.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import {
  type Extent,
  groupOutages,
  type NewOutage,
  type Outage,
  outageOf,
} from '../../../shared/outages/outage.ts';
import { reachOf } from '../../../shared/outages/reach.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { readRegister } from '../equipment/read-register.ts';
import { outages } from './tables.ts';

function toOutage({
  siteId: _,
  seq: __,
  checkIds,
  partOf,
  equipmentId,
  ...outage
}: typeof outages.$inferSelect): Outage {
  return {
    ...outage,
    checkIds: checkIds ?? undefined,
    partOf: partOf ?? undefined,
    equipmentId: equipmentId ?? undefined,
  };
}

export async function outagesBetween(
  db: Db,
  siteId: string,
  fromMs: number,
  toMs: number,
): Promise<Outage[]> {
  const rows = await db
    .select()
    .from(outages)
    .where(and(eq(outages.siteId, siteId), gt(outages.untilMs, fromMs), lte(outages.fromMs, toMs)))
    .orderBy(outages.untilMs, outages.id);
  return rows.map(toOutage);
}

function inForceNow({ tx, site, nowMs }: SiteWrite): Promise<Outage[]> {
  return outagesBetween(tx, site.id, nowMs, nowMs);
}

type Terms = Omit<Outage, keyof Extent | 'id' | 'fromMs'>;

async function startRow(
  write: SiteWrite,
  register: Register,
  extent: Extent,
  terms: Terms,
): Promise<Outage> {
  const { reason, untilMs } = terms;
  const row = { ...extent, ...terms, id: write.newId(), fromMs: write.nowMs };
  const section = found(register.section(extent.checklistId, extent.sectionId)).title;
  write.append({
    type: 'outage.started',
    subject: row.id,
    data: { ...extent, reason, untilMs, section },
  });
  await write.insert(outages, row);
  return row;
}

async function endRow(write: SiteWrite, { id }: Outage): Promise<void> {
  write.append({ type: 'outage.ended', subject: id });
  await write.update(outages, { id }, { untilMs: write.nowMs });
}

function extentIn({ checklistId, sectionId, checkIds }: Extent): Extent {
  return { checklistId, sectionId, checkIds };
}

function givenIn(register: Register, wanted: NewOutage): Parameters<typeof reachOf>[1] {
  if ('equipmentId' in wanted) return { equipmentId: found(register.get(wanted.equipmentId)).id };
  const section = found(register.section(wanted.checklistId, wanted.sectionId));
  const inSection = new Set(section.checks.map(({ id }) => id));
  if (wanted.checkIds?.some((id) => !inSection.has(id))) {
    throw new Problem('invalid', 'checkIds: names a check outside the section');
  }
  return extentIn(wanted);
}

/** The outage that excuses these checks, if those in force leave none of them in service. */
async function alreadyOut(
  write: SiteWrite,
  register: Register,
  extents: Extent[],
): Promise<Outage | undefined> {
  const current = await inForceNow(write);
  const excuses = extents.flatMap(({ checklistId, sectionId, checkIds }) => {
    const inSection = found(register.section(checklistId, sectionId)).checks.map(({ id }) => id);
    return (checkIds ?? inSection).map((checkId) =>
      outageOf(current, { checklistId, sectionId, checkId }, write.nowMs),
    );
  });
  return excuses.every(Boolean) ? excuses[0] : undefined;
}

/** Gives the first of its rows. */
export async function takeOutOfService(write: SiteWrite, wanted: NewOutage): Promise<Outage> {
  const { reason, untilMs } = wanted;
  if (untilMs <= write.nowMs) throw refusal({ field: 'untilMs', cause: 'in_past' });
  const register = await readRegister(write.tx, write.site.id);
  const given = givenIn(register, wanted);
  const [extent, ...others] = reachOf(register, given);
  if (!extent) throw refusal({ field: 'equipmentId', cause: 'never_asked' });

  const known = await alreadyOut(write, register, [extent, ...others]);
  // A retry after a lost response.
  if (known?.reason === reason && known.untilMs === untilMs) return known;
  if (known) throw new Problem('already_out');

  const equipmentId = 'equipmentId' in given ? given.equipmentId : undefined;
  const terms = { reason, untilMs, equipmentId, byName: write.actor.name };
  const first = await startRow(write, register, extent, terms);
  for (const other of others)
    await startRow(write, register, other, { ...terms, partOf: first.id });
  return first;
}

/** Ends every row of the outage that this row belongs to. */
export async function putBackInService(write: SiteWrite, id: string): Promise<void> {
  const firstId = found(await write.find(outages, { id })).partOf ?? id;
  for (const row of await inForceNow(write))
    if ((row.partOf ?? row.id) === firstId) await endRow(write, row);
}

/**
 * Makes the outages in force cover what the register now says. A row is ended and another begun,
 * since finished rounds are judged by the rows that they name.
 */
export async function followRegister(write: SiteWrite): Promise<void> {
  const groups = groupOutages(await inForceNow(write));
  if (groups.length === 0) return;
  const register = await readRegister(write.tx, write.site.id);
  const keyOf = (extent: Extent): string => JSON.stringify(extentIn(extent));
  for (const rows of groups) {
    const [first] = rows;
    const { id, partOf = id, equipmentId, reason, untilMs, byName } = first;
    const reach = reachOf(register, equipmentId ? { equipmentId } : extentIn(first));
    const lacking = new Map(reach.map((extent) => [keyOf(extent), extent]));
    for (const row of rows) if (!lacking.delete(keyOf(row))) await endRow(write, row);
    for (const extent of lacking.values())
      await startRow(write, register, extent, { partOf, equipmentId, reason, untilMs, byName });
  }
}

export const outageStore: Store<Outage, typeof outages> = {
  ...keyedBy(outages, 'id'),
  toRow: toOutage,
};
