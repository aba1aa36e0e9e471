import { sql } from 'drizzle-orm';
import { ENTRIES_KEPT, type LogbookEntry, standing } from '../../../shared/logbook/kinds.ts';
import { searchable } from '../../../shared/searchable.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import { logbook } from './tables.ts';

export const logbookStore: Store<LogbookEntry, typeof logbook> = {
  ...keyedBy(logbook, 'id'),
  toRow: ({ entry }) => entry,
  toRecord: (entry, { siteId, key: id, seq }, before) => ({
    ...{ siteId, id, seq, entry },
    firstSeq: before?.firstSeq ?? seq,
    happenedAtMs: standing(entry).happenedAtMs,
    words: searchable(
      [entry.place ?? [], entry.revisions.map(({ note }) => note)].flat().join('\n'),
    ),
    authors: searchable(entry.revisions.map(({ stamp }) => stamp.by.name).join('\n')),
    requestIds: entry.revisions.map(({ stamp }) => stamp.requestId),
    equipmentId: entry.equipmentId ?? null,
    // A correction brings an old entry back to the tablets.
    archived: false,
  }),
  workingSet: NOT_ARCHIVED,
  archiving: {
    event: 'logbook.archived',
    // By arrival, so that an entry that is late or back-dated still reaches the next handover.
    expired: ({ site }) => sql`id in (
      select id from ${logbook} where site_id = ${site.id} and ${NOT_ARCHIVED}
      order by seq desc offset ${ENTRIES_KEPT})`,
  },
};
