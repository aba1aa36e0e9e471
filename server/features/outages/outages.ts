import { and, eq, gt, lte } from 'drizzle-orm';
import type * as z from 'zod';
import { Problem } from '../../../shared/api/problems.ts';
import type { newOutageSchema, Outage } from '../../../shared/outages/outage.ts';
import { found } from '../../core/api/route.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { readVersion } from '../checklists/versions.ts';
import { outages } from './tables.ts';

function toOutage({
  siteId: _,
  seq: __,
  checkIds,
  ...outage
}: typeof outages.$inferSelect): Outage {
  return { ...outage, checkIds: checkIds ?? undefined };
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
    .orderBy(outages.untilMs);
  return rows.map(toOutage);
}

export async function takeOutOfService(
  write: SiteWrite,
  wanted: z.infer<typeof newOutageSchema>,
): Promise<Outage> {
  const { tx, site, actor, nowMs } = write;
  if (wanted.untilMs <= nowMs) throw new Problem('invalid', 'untilMs: is in the past');
  const checklist = found(await readVersion(tx, site.id, wanted.checklistId));
  const section = found(checklist.sections.find(({ id }) => id === wanted.sectionId));
  const inSection = new Set(section.checks.map(({ id }) => id));
  if (wanted.checkIds?.some((id) => !inSection.has(id))) {
    throw new Problem('invalid', 'checkIds: names a check outside the section');
  }

  const outage = { ...wanted, id: write.newId(), fromMs: nowMs, byName: actor.name };
  const data = { ...wanted, section: section.title };
  write.append({ type: 'outage.started', subject: outage.id, data });
  await write.insert(outages, outage);
  return outage;
}

export async function putBackInService(write: SiteWrite, id: string): Promise<void> {
  if (found(await write.find(outages, { id })).untilMs <= write.nowMs) return;
  write.append({ type: 'outage.ended', subject: id });
  await write.update(outages, { id }, { untilMs: write.nowMs });
}

export const outageStore: Store<Outage, typeof outages> = {
  ...keyedBy(outages, 'id'),
  toRow: toOutage,
};
