import * as z from 'zod';
import { event } from '../log/event-table.ts';
import type { RowDefinition, RowSet } from '../sync/row-set.ts';
import { authorName, type Stamp, stampSchema, trustedTimeMs } from '../sync/stamp.ts';

export const NOTICE_KINDS = [
  'note',
  'unread',
  'skipped',
  'rejected',
  'window',
  'no_part',
  'unverified_handover',
] as const;
export type NoticeKind = (typeof NOTICE_KINDS)[number];

/** Something that happened and left no state to put right. It waits until a supervisor has seen it. */
export const noticeSchema = z.object({
  /** That of the request behind it or, for a window, of its round. */
  id: z.string(),
  kind: z.enum(NOTICE_KINDS),
  /** The round, task, handover, schedule or tablet that it is about. */
  subject: z.string(),
  title: z.string(),
  place: z.string().optional(),
  /** For a note: an id that stands for the equipment of its check or section. */
  equipmentId: z.string().optional(),
  checkId: z.string().optional(),
  text: z.string().optional(),
  photos: z.array(z.string()).optional(),
  byName: z.string().optional(),
  atMs: z.number(),
  /** For a rejection: its receipt's. */
  seq: z.int().optional(),
  seen: stampSchema.optional(),
});
export type Notice = z.infer<typeof noticeSchema>;

export const noticeRow: RowDefinition<'notice', Notice> = { name: 'notice' };

export const noticeEvents = {
  'notice.raised': event('inbox', noticeSchema.omit({ seen: true }).shape),
  /** Its cause went before anybody saw it. */
  'notice.lapsed': event('inbox', { title: z.string() }),
};

/** The part of a notice that comes from the request behind it. */
export function madeBy(stamp: Stamp): Pick<Notice, 'id' | 'byName' | 'atMs'> {
  return { id: stamp.requestId, byName: authorName(stamp), atMs: trustedTimeMs(stamp) };
}

/** It logs an event, so call it after the request's other puts. It needs no `reads`. */
export function raiseNotice(rows: RowSet, notice: Notice): void {
  rows.emit<typeof noticeEvents>({ type: 'notice.raised', subject: notice.id, data: notice });
  rows.put(noticeRow, notice.id, notice);
}

/** The console's page for what it is about, below its site's. */
export function noticePath({ kind, subject, checkId }: Omit<Notice, 'seen'>): string {
  const round = `/rounds/${subject}`;
  const answer = checkId ? `${round}?check=${checkId}` : round;
  const paths: Record<NoticeKind, string> = {
    note: answer,
    unread: answer,
    skipped: round,
    rejected: '/rejected',
    window: '/rounds',
    no_part: `/tasks/${subject}`,
    unverified_handover: '/handovers',
  };
  return paths[kind];
}
