import { sql } from 'drizzle-orm';
import type { Handover } from '../../../shared/handover/handover.ts';
import { keyedBy, NOT_ARCHIVED, type Store } from '../../core/sync/store.ts';
import { handovers } from './tables.ts';

const HANDOVERS_KEPT = 6;

export const handoverStore: Store<Handover, typeof handovers> = {
  ...keyedBy(handovers, 'id'),
  toRow: ({ handover }) => handover,
  toRecord: (handover, { siteId, key: id, seq, nowMs }, before) => ({
    ...{ siteId, id, seq, handover },
    firstSeq: before?.firstSeq ?? seq,
    // A time in the future would keep it among the latest for ever.
    atMs: Math.min(handover.atMs, nowMs),
    archived: before?.archived ?? false,
  }),
  workingSet: NOT_ARCHIVED,
  archiving: {
    event: 'handover.archived',
    expired: ({ site }) => sql`id in (
      select id from ${handovers} where site_id = ${site.id} and ${NOT_ARCHIVED}
      order by at_ms desc, first_seq desc offset ${HANDOVERS_KEPT})`,
  },
};
