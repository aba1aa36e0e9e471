import * as z from 'zod';
import { madeBy, raiseNotice } from '../notices/notice.ts';
import { defineKind, type Sender } from '../sync/kind.ts';
import type { ArchivedRow } from '../sync/row-set.ts';
import { trustedTimeMs } from '../sync/stamp.ts';
import { contentSchema, type Handover, handoverCopySchema } from './handover.ts';

export const handoverRow: ArchivedRow<'handover', Handover> = {
  name: 'handover',
  since: 1,
  group: 'handovers',
};

const OPERATORS: Sender = { only: 'tablet', refusal: 'Operators hand over, on a tablet.' };

export const handoverKinds = {
  /** The request's id becomes the handover's. */
  'handover.give': defineKind({
    body: contentSchema,
    since: 1,
    sender: OPERATORS,
    summary: ({ note }) => [note],
    reads: ({ stamp }) => [[handoverRow, stamp.requestId]],
    apply(rows, { body, stamp }) {
      const { requestId: id, by: from } = stamp;
      const given = { ...body, id, from, atMs: trustedTimeMs(stamp), given: stamp };
      // Its acknowledgement may have arrived first.
      rows.put(handoverRow, id, { ...rows.get(handoverRow, id), ...given });
      return id;
    },
  }),

  /** The first acknowledgement stands. */
  'handover.acknowledge': defineKind({
    body: z.object({ handover: handoverCopySchema }),
    since: 1,
    sender: OPERATORS,
    reads: ({ body }) => [[handoverRow, body.handover.id]],
    apply(rows, { body, stamp }) {
      const handover: Handover = rows.get(handoverRow, body.handover.id) ?? body.handover;
      const { id, from, acknowledged = stamp } = handover;
      if (from.id === stamp.by.id) {
        const detail = 'Only the incoming operator can acknowledge a handover.';
        return { reason: 'not_allowed', detail };
      }
      rows.put(handoverRow, id, { ...handover, acknowledged });
      if (!handover.acknowledged && stamp.flags?.includes('unverified')) {
        const title = `${from.name} → ${stamp.by.name}`;
        raiseNotice(rows, { ...madeBy(stamp), kind: 'unverified_handover', subject: id, title });
      }
      return id;
    },
  }),
};
