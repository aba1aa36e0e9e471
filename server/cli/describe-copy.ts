import { type CopyStatus, isRecent } from '../../shared/storage/status.ts';
import type { StorageWatch } from '../hosting/storage/watch.ts';
import { waitFor } from '../platform/wait-for.ts';

/** Long enough for a small database's first copy. The server is already answering meanwhile. */
const FIRST_NEWS_MS = 8000;

function hasNews({ fault, kind, space, copiedAtMs }: CopyStatus, sinceMs: number): boolean {
  return !!fault || (kind === 'daily' ? !!space : (copiedAtMs ?? 0) >= sinceMs);
}

/** What a start says of the copy, once there is something to say. */
export async function describeCopy({ measure }: StorageWatch): Promise<string> {
  const sinceMs = Date.now();
  await waitFor(async () => {
    const { copy } = await measure();
    return !copy || hasNews(copy, sinceMs) || undefined;
  }, FIRST_NEWS_MS);
  const { copy } = await measure();
  if (!copy) {
    return 'There is no copy. To keep one, start with --copy-to and a folder on another disk or a share.';
  }
  if (copy.fault) return `The copy is held up: ${copy.fault.detail}`;
  if (copy.kind === 'daily') return `A daily dump goes to ${copy.dir}.`;
  const state = isRecent(copy, Date.now()) ? 'A continuous copy is kept' : 'A copy is being made';
  const warning = copy.onMainDisk
    ? ' That is the same disk as the data, so both could be lost together.'
    : '';
  return `${state} in ${copy.dir}.${warning}`;
}
