import pLimit from 'p-limit';
import { answerKey, type ConfirmBody, MAX_SEEN } from '../../shared/answers/answer.ts';
import type { Intent, SyncRequest } from '../../shared/protocol/request.ts';
import { envelopeSchema } from '../../shared/sync/envelope.ts';
import type { Kinds } from '../../shared/sync/kind.ts';
import type { Entry } from '../store/entry.ts';
import { isDiskFull } from '../store/make-room.ts';
import { OutboxFull, saveRequests } from '../store/outbox.ts';
import type { Photo } from '../store/photos.ts';
import type { Store } from '../store/store.ts';
import type { LiveMirror } from './live-mirror.ts';
import type { Mirror } from './mirror.ts';
import { ROUND_KINDS } from './rebase.ts';

/** Who is holding the tablet. */
export interface Author {
  operatorId: string;
  /** They went on without their PIN. */
  unverified?: boolean;
}

export type NotSavedCause = 'disk_full' | 'outbox_full' | 'invalid' | 'storage';
export type SaveResult = { saved: true; entries: Entry[] } | { saved: false; cause: NotSavedCause };

/** Turns a tap into requests on disk, all or none. It never throws. */
export type Recorder = (author: Author, intents: Intent[], photos?: Photo[]) => Promise<SaveResult>;

export interface RecorderDeps {
  store: Store;
  mirror: LiveMirror;
  now(): number;
  newId(): string;
  /** Gives every kind. A round needs only a few, so the rest may be fetched on demand. */
  loadKinds(): Promise<Kinds>;
}

/**
 * Adds this tablet's own confirms of the check to `seen`, so that it never conflicts with itself,
 * even if a tap came before the previous one was drawn (S4).
 */
function withOwnConfirms(mirror: Mirror, body: ConfirmBody): ConfirmBody {
  const key = answerKey(body.round.id, body.checkId);
  const { standing = [], conflicts = [] } = mirror.row('answer', key) ?? {};
  const settled = [...standing, ...conflicts].filter(
    ({ tablet }) => tablet?.id === mirror.link?.deviceId,
  );
  const own = mirror.ownConfirms(key).map(({ request }) => request);
  const newestFirst = [
    ...own.flatMap((request) => request.body.seen),
    ...body.seen,
    ...[...settled, ...own].map(({ requestId }) => requestId),
  ].reverse();
  const seen = [...new Set(newestFirst)].slice(0, MAX_SEEN).reverse();
  return { ...body, seen };
}

function causeOf(error: unknown): NotSavedCause {
  if (error instanceof OutboxFull) return 'outbox_full';
  return isDiskFull(error) ? 'disk_full' : 'storage';
}

export function createRecorder(deps: RecorderDeps): Recorder {
  const { store, mirror, now, newId, loadKinds } = deps;
  const oneAtATime = pLimit(1);

  async function areValid(requests: SyncRequest[]): Promise<boolean> {
    const kinds = requests.every(({ kind }) => ROUND_KINDS[kind]) ? ROUND_KINDS : await loadKinds();
    return requests.every(
      (request) =>
        envelopeSchema.safeParse(request).success &&
        kinds[request.kind]?.body.safeParse(request.body).success,
    );
  }

  async function save(tapped: SyncRequest[], photos: Photo[] | undefined): Promise<SaveResult> {
    const current = mirror.current();
    const requests = tapped.map((request) =>
      request.kind === 'confirm'
        ? { ...request, body: withOwnConfirms(current, request.body) }
        : request,
    );
    try {
      // Refused here, the operator can still put it right; refused by the server, it is too late.
      if (!current.link || !(await areValid(requests))) return { saved: false, cause: 'invalid' };
      const entries = await saveRequests(store, current.link.siteId, requests, photos);
      await mirror.settled();
      return { saved: true, entries };
    } catch (error) {
      return { saved: false, cause: causeOf(error) };
    }
  }

  return ({ operatorId, unverified }, intents, photos) => {
    // Who and when are fixed at the tap, however long the disk takes (T1).
    const envelope = {
      schema: 1,
      operatorId,
      unverified: unverified || undefined,
      createdAtMs: now(),
      clockOffsetMs: mirror.current().link?.clock?.offsetMs,
    } as const;
    const tapped = intents.map((intent) => ({ ...envelope, ...intent, requestId: newId() }));
    return oneAtATime(() => save(tapped, photos));
  };
}
