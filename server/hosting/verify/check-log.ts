import { sql } from 'drizzle-orm';
import { BEFORE_FIRST, chainFaults, type Fault, readLog } from '../../core/log/check-chain.ts';
import { type RowFault, type RowFaults, wrongColumns } from '../../core/log/row-fault.ts';
import { SET_BACK_MS, type SiteRow } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';

export function siteChainFaults(db: Db, site: SiteRow): AsyncGenerator<Fault, undefined> {
  const head = { seq: site.headSeq, hash: site.headHash };
  return chainFaults(readLog(db, site.id), BEFORE_FIRST, head);
}

export async function* checkLog(tx: Db, site: SiteRow): RowFaults {
  for await (const { seq, what } of siteChainFaults(tx, site)) yield { row: `log/${seq}`, what };
  yield* cursorRows<RowFault>(
    tx,
    sql`
    select 'log/' || seq as row, 'lies before the start of the log' as what
    from log where site_id = ${site.id} and seq < 1 order by seq`,
  );
}

/** What a site's own row says of its log. Reports find a period's events by it. */
export function checkHead(tx: Db, site: SiteRow): RowFaults {
  const rows = sql`
    from sites left join (
      select seq as last_seq, hash, at_ms from log where site_id = ${site.id} order by seq desc limit 1
    ) as last on true
    where id = ${site.id}`;
  const setBacks = sql`(
    select coalesce(jsonb_agg(seq order by seq), '[]')
    from (select seq, at_ms - lead(at_ms) over (order by seq) as back_ms from log where site_id = ${site.id}) as steps
    where back_ms > ${SET_BACK_MS})`;
  return cursorRows(
    tx,
    wrongColumns(sql`'sites/' || id`, rows, {
      head_seq: sql`head_seq = last_seq`,
      head_hash: sql`head_hash = hash`,
      head_at_ms: sql`head_at_ms = at_ms`,
      set_back_seqs: sql`set_back_seqs = ${setBacks}`,
    }),
  );
}
