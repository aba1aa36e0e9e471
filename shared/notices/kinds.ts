import * as z from 'zod';
import { defineKind, SUPERVISORS } from '../sync/kind.ts';
import { uuid } from '../text.ts';
import { noticeRow } from './notice.ts';

export const noticeKinds = {
  /** A notice never changes, so its id says just what was seen. The first to see it stands. */
  'notice.see': defineKind({
    body: z.object({ noticeId: uuid }),
    since: 2,
    sender: SUPERVISORS,
    reads: ({ body }) => [[noticeRow, body.noticeId]],
    apply(rows, { body: { noticeId }, stamp }) {
      const notice = rows.get(noticeRow, noticeId);
      if (notice && !notice.seen) rows.put(noticeRow, noticeId, { ...notice, seen: stamp });
      return noticeId;
    },
  }),
};
