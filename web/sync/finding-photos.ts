import { fetchPhoto } from '../../shared/photos/api.ts';
import { MINUTE_MS, SECOND_MS } from '../../shared/time.ts';
import { fetchedPhotos } from '../store/fetched-photos.ts';
import { planPhotos } from '../view/photo-plan.ts';
import { betweenDrains, type FetchDeps, type FetchResult } from './between-drains.ts';
import { senderOf } from './sender.ts';
import { transfer } from './transfer.ts';
import { WORK_OFFLINE } from './work-offline.ts';

/** A photo often reaches the server a little after its finding, so the first wait is short. */
const RETRY_MS = { first: 10 * SECOND_MS, most: 10 * MINUTE_MS };

/** Fetches the photos of findings and candidates that others took, and drops those that are no longer kept. */
export function keepFindingPhotos(deps: FetchDeps, drainBegins: AbortSignal): Promise<FetchResult> {
  const { mirror, files = fetchedPhotos } = deps;
  const sender = senderOf({ ...deps, now: Date.now });
  const { timer, failedFiles } = sender;

  /** Drops what is no longer kept, and gives the photo to go on with. */
  async function tidy(): Promise<string | undefined> {
    await mirror.settled();
    const now = mirror.current();
    // Half a replica cannot say what is wanted.
    if (!now.link?.caughtUpSeq || now.link.behind) return undefined;
    const [plan, held] = [planPhotos(now), await files.held()];
    for (const sha256 of held.keys()) if (!plan.includes(sha256)) await files.drop(sha256);
    const isDue = (sha256: string): boolean =>
      (failedFiles.get(sha256)?.untilMs ?? -Infinity) <= timer.nowMs();
    return plan.find((sha256) => !held.has(sha256) && isDue(sha256));
  }

  /** Says whether the link is still there for the next one. */
  async function fetchOne(sha256: string, signal: AbortSignal): Promise<boolean> {
    // Every try counts until it has succeeded, so that no photo can use up a weak or metered link.
    const count = failedFiles.get(sha256)?.count ?? 0;
    const waitMs = Math.min(RETRY_MS.first * 2 ** count, RETRY_MS.most);
    failedFiles.set(sha256, { count: count + 1, untilMs: timer.nowMs() + waitMs });

    const input = { params: { sha256 }, token: mirror.current().link?.token };
    const answer = await transfer({ ...sender, signal }, fetchPhoto, input, 0);
    if (typeof answer === 'string') return answer === 'failed';
    const jpeg = await answer.result.arrayBuffer();
    const isSound = await files.addPiece({ sha256, bytes: jpeg.byteLength }, 0, jpeg);
    if (isSound) failedFiles.delete(sha256);
    return isSound;
  }

  return betweenDrains(deps, drainBegins, {
    hasWork: async () => !!(await tidy()),
    async run(stop) {
      for (let sha256 = await tidy(); sha256; sha256 = await tidy()) {
        if (stop.aborted || mirror.current().local(WORK_OFFLINE)) return 'paused';
        if (!(await fetchOne(sha256, stop))) return 'paused';
      }
      return 'done';
    },
  });
}
