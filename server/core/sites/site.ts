import { eq } from 'drizzle-orm';
import type { Site } from '../../../shared/sites/api.ts';
import type { Db } from '../../platform/database.ts';
import { found } from '../api/route.ts';
import { type SiteRow, sites } from './tables.ts';

export function toSite({ id, sample, settings }: SiteRow): Site {
  return { ...settings, id, sample };
}

export async function readSite(db: Db, siteId: string): Promise<Site> {
  const [row] = await db.select().from(sites).where(eq(sites.id, siteId));
  return toSite(found(row));
}
