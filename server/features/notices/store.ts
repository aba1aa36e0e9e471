import { and, eq } from 'drizzle-orm';
import { type Notice, raiseNotice } from '../../../shared/notices/notice.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changeRows } from '../../core/sync/row-batch.ts';
import { keyedBy, type Store } from '../../core/sync/store.ts';
import type { Db } from '../../platform/database.ts';
import { isUnseen, notices } from './tables.ts';

export const noticeStore: Store<Notice, typeof notices> = {
  ...keyedBy(notices, 'id'),
  toRow: ({ notice }) => notice,
  toRecord: (notice, { siteId, key: id }) => ({ siteId, id, notice }),
};

/** For work that is not a kind's `apply`. */
export function raiseNotices(write: SiteWrite, raised: Notice[]): Promise<void> {
  return changeRows(write, { notice: noticeStore }, [], (rows) => {
    for (const notice of raised) raiseNotice(rows, notice);
  });
}

export async function unseenNotices(db: Db, siteId: string): Promise<Notice[]> {
  const records = await db
    .select()
    .from(notices)
    .where(and(eq(notices.siteId, siteId), isUnseen));
  return records.map(({ notice }) => notice);
}

/** For when its cause has gone. One that has been seen stays, as a record of who saw it. */
export async function dropNotice(write: SiteWrite, id: string): Promise<void> {
  const { notice } = (await write.find(notices, { id })) ?? {};
  if (!notice || notice.seen) return;
  write.append({ type: 'notice.lapsed', subject: id, data: { title: notice.title } });
  await write.remove(notices, { id });
}
