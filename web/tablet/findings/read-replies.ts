import type { Finding } from '../../../shared/findings/finding.ts';
import { replyIds } from '../../../shared/inbox/on-shift.ts';
import type { Store } from '../../store/store.ts';
import type { Mirror } from '../../view/mirror.ts';
import { keep, readKept } from '../session/kept.ts';

/** Far more than an operator reads in the few days for which a reply is listed. */
const READ_KEPT = 300;

const keyOf = (operatorId: string): string => `readReplies/${operatorId}`;

export function readReplies(mirror: Mirror, operatorId: string): string[] {
  return readKept<string[]>(mirror, keyOf(operatorId)) ?? [];
}

export async function markRepliesRead(
  store: Store,
  mirror: Mirror,
  operatorId: string,
  finding: Finding,
): Promise<void> {
  const read = readReplies(mirror, operatorId);
  const fresh = replyIds(finding).filter((id) => !read.includes(id));
  const added = (ids: string[] = []): string[] => [...ids, ...fresh].slice(-READ_KEPT);
  if (fresh.length > 0) await keep(store, keyOf(operatorId), added(read), added);
}
