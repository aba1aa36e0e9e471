import { sql } from 'drizzle-orm';
import type { RowFaults } from '../../core/log/row-fault.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';

/**
 * Compares photos with the events that stored them. The database hashes them, so none is loaded. An
 * added one matters too: an answer can name a photo that has not arrived, and would show it.
 */
export function checkPhotos(tx: Db, site: SiteRow): RowFaults {
  return cursorRows(
    tx,
    sql`
    select 'photos/' || sha256 as row, case
        when seq is null then 'was added, and no event stored it'
        when jpeg is null then 'was deleted after event ' || seq || ' stored it'
        else 'was altered after event ' || seq || ' stored it'
      end as what
    from (select sha256, jpeg from photos where site_id = ${site.id}) as stored
      full join (
        select data::json->>'sha256' as sha256, seq from log
        where site_id = ${site.id} and type = 'photo.stored' and outcome is null
      ) as logged using (sha256)
    where seq is null or encode(sha256(jpeg), 'hex') is distinct from sha256
    order by seq, sha256`,
  );
}
