import { and, desc, eq, gte, lt, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import type { LogbookFilter } from '../../../shared/logbook/api.ts';
import type { LogbookEntry } from '../../../shared/logbook/kinds.ts';
import { wordPatterns } from '../../../shared/logbook/search-words.ts';
import { searchable } from '../../../shared/searchable.ts';
import type { Db } from '../../platform/database.ts';
import { pager } from '../../platform/page.ts';
import { namesEquipment } from '../equipment/names-equipment.ts';
import { handovers } from '../handover/tables.ts';
import { operators } from '../operators/tables.ts';
import { logbook } from './tables.ts';

/** Not `like`, so that `%` and `_` are text. */
function contains(column: PgColumn, text: string): SQL {
  return sql`strpos(${column}, ${text}) > 0`;
}

/** By the name that an author had at the time, or that an operator has now. */
async function writtenBy(db: Db, siteId: string, who: string): Promise<SQL | undefined> {
  const part = searchable(who).trim();
  const everyone = await db
    .select({ id: operators.id, name: operators.name })
    .from(operators)
    .where(eq(operators.siteId, siteId));
  const byId = everyone
    .filter(({ name }) => searchable(name).includes(part))
    .map(({ id }) => JSON.stringify({ revisions: [{ stamp: { by: { id } } }] }))
    .map((shape) => sql`${logbook.entry} @> ${shape}::text::jsonb`);
  return or(contains(logbook.authors, part), ...byId);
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
  const { search = '', who, fromMs, toMs, handoverId, equipmentId, before } = query;
  const { limit, page } = pager(logbook.firstSeq, query);
  const records = await db
    .select({ entry: logbook.entry, firstSeq: logbook.firstSeq })
    .from(logbook)
    .where(
      and(
        eq(logbook.siteId, siteId),
        ...wordPatterns(search).map((pattern) => sql`${logbook.words} ~ ${pattern}`),
        who ? await writtenBy(db, siteId, who) : undefined,
        fromMs === undefined ? undefined : gte(logbook.happenedAtMs, fromMs),
        toMs === undefined ? undefined : lt(logbook.happenedAtMs, toMs),
        handoverId ? onHandover(siteId, handoverId) : undefined,
        equipmentId ? await namesEquipment(db, siteId, logbook, equipmentId) : undefined,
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
