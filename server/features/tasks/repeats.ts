import { sql } from 'drizzle-orm';
import type { Db } from '../../platform/database.ts';
import { findings, isOpen } from '../findings/tables.ts';

/** For each finding whose fault is back, however many repeats ago it was: the id of the open one. */
export async function openRepeats(db: Db, siteId: string): Promise<Map<string, string>> {
  const repeated = sql`(finding -> 'repeats' ->> 'id')::uuid`;
  const links = await db.execute<{ earlier_id: string; open_id: string }>(sql`
    with recursive chain (earlier_id, open_id) as (
      select ${repeated}, id from ${findings} where site_id = ${siteId} and ${isOpen}
      union
      select ${repeated}, open_id from chain join ${findings} on site_id = ${siteId} and id = earlier_id
    )
    select * from chain where earlier_id is not null`);
  return new Map(links.map((link) => [link.earlier_id, link.open_id]));
}
