import { and, desc, eq, gte, lt, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import type { LogbookFilter } from '../../../shared/logbook/api.ts';
import type { LogbookEntry } from '../../../shared/logbook/kinds.ts';
import { searchable } from '../../../shared/searchable.ts';
import type { Db } from '../../platform/database.ts';
import { pager } from '../../platform/page.ts';
import { handovers } from '../handover/tables.ts';
import { logbook } from './tables.ts';

/** Not `like`, so that `%` and `_` are text. Not by whole words, which Chinese does not mark. */
function contains(column: PgColumn, text: string): SQL {
  return sql`strpos(${column}, ${text}) > 0`;
}

function onHandover(siteId: string, id: string): SQL {
  const requestIds = sql`array(
    select jsonb_array_elements_text(handover #> '{sheet,logbook,ids}')
    from ${handovers} where site_id = ${siteId} and ${handovers.id} = ${id})`;
  return sql`${logbook.requestIds} ?| ${requestIds}`;
}

/** A page goes by time, which is not unique, so its `next` names its last entry. */
function happenedBefore(siteId: string, firstSeq: number): SQL {
  return sql`(${logbook.happenedAtMs}, ${logbook.firstSeq}) < (
    select happened_at_ms, first_seq from ${logbook} as last
    where last.site_id = ${siteId} and last.first_seq = ${firstSeq})`;
}

export async function searchLogbook(
  db: Db,
  siteId: string,
  query: LogbookFilter & PageQuery,
): Promise<Page<LogbookEntry>> {
  const { search = '', who, fromMs, toMs, handoverId, before } = query;
  const { limit, page } = pager(logbook.firstSeq, query);
  const words = searchable(search).match(/\S+/g) ?? [];
  const records = await db
    .select({ entry: logbook.entry, firstSeq: logbook.firstSeq })
    .from(logbook)
    .where(
      and(
        eq(logbook.siteId, siteId),
        ...words.map((word) => contains(logbook.words, word)),
        who ? contains(logbook.authors, searchable(who).trim()) : undefined,
        fromMs === undefined ? undefined : gte(logbook.happenedAtMs, fromMs),
        toMs === undefined ? undefined : lt(logbook.happenedAtMs, toMs),
        handoverId ? onHandover(siteId, handoverId) : undefined,
        before ? happenedBefore(siteId, before) : undefined,
      ),
    )
    .orderBy(desc(logbook.happenedAtMs), desc(logbook.firstSeq))
    .limit(limit);
  return page(
    records,
    ({ firstSeq }) => firstSeq,
    ({ entry }) => entry,
  );
}
