import { sql } from 'drizzle-orm';
import { roundEntryKinds } from '../../../shared/rounds/kinds.ts';
import { type RowFaults, wrongColumns } from '../../core/log/row-fault.ts';
import type { SiteRow } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';

const ENTRY_KINDS = Object.entries(roundEntryKinds);
const IN_ROUND = ['request.confirm', ...ENTRY_KINDS.map(([name]) => `request.${name}`)];
/** A supervisor's word on a round is no work on it. */
const OVERSEEING = ENTRY_KINDS.flatMap(([name, kind]) =>
  'oversee' in kind ? `request.${name}` : [],
);

/**
 * The two values that move with every confirm, and so have no digest. One decides whether a sign-off
 * still covers its round, and the other how long tablets carry it.
 */
export function checkRounds(tx: Db, site: SiteRow): RowFaults {
  const rows = sql`
    from rounds left join (
      select subject, max(seq) as last_seq, max(seq) filter (where type not in ${OVERSEEING}) as work_seq
      from log where site_id = ${site.id} and type in ${IN_ROUND} group by subject
    ) as requests on subject = id
    where site_id = ${site.id}`;
  return cursorRows(
    tx,
    wrongColumns(sql`'rounds/' || id`, rows, {
      active_at_ms: sql`active_at_ms = (select at_ms from log where site_id = ${site.id} and seq = last_seq)`,
      'oversight.changedSeq': sql`oversight->'changedSeq' = to_jsonb(coalesce(work_seq, 0))`,
    }),
  );
}
