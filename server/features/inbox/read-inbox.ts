import type { InboxItem } from '../../../shared/inbox/api.ts';
import { worstFirst } from '../../../shared/inbox/need.ts';
import type { Db } from '../../platform/database.ts';
import { unseenNotices } from '../notices/store.ts';
import { SOURCES } from './sources.ts';

/** All that needs a supervisor or an admin at a site, worst first. */
export async function readInbox(db: Db, siteId: string, nowMs: number): Promise<InboxItem[]> {
  const looking = { db, siteId, nowMs, unseen: await unseenNotices(db, siteId) };
  const ofEachKind = await Promise.all(
    Object.entries(SOURCES).map(async ([kind, source]) =>
      (await source(looking)).flatMap(([id, need, subject]) =>
        need && need.who !== 'operator' ? { key: `${kind}/${id}`, kind, ...need, ...subject } : [],
      ),
    ),
  );
  const items = ofEachKind.flat() as InboxItem[];
  // The key settles ties, so that pages fit together and rows keep their places.
  return items.sort((a, b) => worstFirst(a, b) || (a.key < b.key ? -1 : 1));
}
