import { sql } from 'drizzle-orm';
import { type RowFaults, wrongColumns } from '../../core/log/row-fault.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';

/** Repeated deliveries have no events (C4), but they must agree that there was a first. */
export function checkDeliveries(tx: Db, site: SiteRow): RowFaults {
  const delivered = sql`(delivered_at_ms is not null)`;
  return cursorRows(
    tx,
    wrongColumns(sql`'commands/' || id`, sql`from commands where site_id = ${site.id}`, {
      deliveries: sql`sign(deliveries) = ${delivered}::int`,
      last_delivered_at_ms: sql`(last_delivered_at_ms is not null) = ${delivered}`,
    }),
  );
}
