import { and, eq, lt } from 'drizzle-orm';
import type { Paper, Stamp } from '../../../shared/sync/stamp.ts';
import { log } from '../../core/log/tables.ts';
import { loggedConfirm } from '../../features/answers/history.ts';
import type { Db } from '../../platform/database.ts';

/**
 * Whose paper a console signature of 0.1.0 came from. It named nobody, but it was dated as the answers
 * that the same person had just typed in.
 */
export async function paperOfSignature(
  db: Db,
  siteId: string,
  roundId: string,
  { seq, by, tablet, atMs }: Stamp,
): Promise<Paper | undefined> {
  if (tablet) return undefined;
  const typed = await db
    .select()
    .from(log)
    .where(
      and(
        eq(log.siteId, siteId),
        eq(log.subject, roundId),
        eq(log.type, 'request.confirm'),
        eq(log.actorId, by.id),
        lt(log.seq, seq),
      ),
    );
  return typed
    .sort((a, b) => a.seq - b.seq)
    .map((event) => loggedConfirm(event).body.paper)
    .findLast((paper) => paper?.observedAtMs === atMs);
}
