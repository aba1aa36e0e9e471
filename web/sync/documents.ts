import { getDocumentPiece } from '../../shared/documents/api.ts';
import type { DocumentFile } from '../../shared/documents/document.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../shared/time.ts';
import { type DocumentStore, documentStore, type Held } from '../store/documents.ts';
import { isDiskFull } from '../store/make-room.ts';
import { updateLocal } from '../store/store.ts';
import {
  DOCUMENTS_FILLED,
  type Filled,
  planDocuments,
  roomForDocuments,
  totalOf,
} from '../view/document-plan.ts';
import type { LiveMirror } from '../view/live-mirror.ts';
import { betweenDrains, type FetchDeps, type FetchResult } from './between-drains.ts';
import { type Sender, senderOf } from './sender.ts';
import { transfer } from './transfer.ts';
import { WORK_OFFLINE } from './work-offline.ts';

/** Twice what a piece is planned to take. */
const OVERDUE_MS = 2 * SECOND_MS;
/** A file that keeps failing must not use up a metered link. Each failure doubles the wait. */
const RETRY_MS = { first: MINUTE_MS, most: 6 * HOUR_MS };

class Fetcher {
  readonly #sender: Sender;
  readonly #mirror: LiveMirror;
  readonly #files: DocumentStore;

  constructor({ mirror, files = documentStore, ...deps }: FetchDeps) {
    this.#sender = senderOf({ ...deps, now: Date.now });
    this.#mirror = mirror;
    this.#files = files;
  }

  /** Drops what is no longer kept, and gives the file to go on with. */
  async tidy(): Promise<{ file?: DocumentFile; held: Held }> {
    await this.#mirror.settled();
    const held = await this.#files.held();
    const mirror = this.#mirror.current();
    // Half a replica cannot say what is wanted.
    if (!mirror.link?.caughtUpSeq || mirror.link.behind) return { held };
    if (held.size + mirror.rows('document').length === 0) return { held };
    const plan = planDocuments(mirror, held, await roomForDocuments(mirror, held));
    const kept = new Set(plan.map(({ file }) => file.sha256));
    for (const sha256 of held.keys()) if (!kept.has(sha256)) await this.#files.drop(sha256);

    const { timer, failedFiles } = this.#sender;
    const isDue = ({ sha256, bytes }: DocumentFile): boolean =>
      held.get(sha256) !== bytes &&
      (failedFiles.get(sha256)?.untilMs ?? -Infinity) <= timer.nowMs();
    const stillHeld = new Map([...held].filter(([sha256]) => kept.has(sha256)));
    return { file: plan.map(({ file }) => file).find(isDue), held: stillHeld };
  }

  async run(stop: AbortSignal): Promise<FetchResult> {
    for (let moved = false; ; ) {
      const { file, held } = await this.tidy();
      if (!file) return 'done';
      if (stop.aborted || this.#mirror.current().local(WORK_OFFLINE)) return 'paused';
      const outcome = await this.#fetchPiece(file, held, stop);
      if (outcome === 'stored') moved = true;
      else if (outcome === 'failed') this.#setBack(file);
      else if (outcome === 'lost' && moved) return 'cut_off';
      else if (outcome !== 'disk_full') return 'paused';
    }
  }

  #setBack({ sha256 }: DocumentFile): void {
    const { timer, failedFiles } = this.#sender;
    const count = failedFiles.get(sha256)?.count ?? 0;
    const waitMs = Math.min(RETRY_MS.first * 2 ** count, RETRY_MS.most);
    failedFiles.set(sha256, { count: count + 1, untilMs: timer.nowMs() + waitMs });
  }

  async #fetchPiece(
    file: DocumentFile,
    held: Held,
    signal: AbortSignal,
  ): Promise<'stored' | 'failed' | 'lost' | 'stopped' | 'disk_full'> {
    const { store, pace, timer } = this.#sender;
    const { sha256 } = file;
    const offset = held.get(sha256) ?? 0;
    const length = Math.min(pace.bytes('down'), file.bytes - offset);
    const { token } = this.#mirror.current().link ?? {};
    const startMs = timer.nowMs();
    const input = { params: { sha256 }, query: { offset, length }, token };
    const answer = await transfer({ ...this.#sender, signal }, getDocumentPiece, input, 0);
    // Or on a slow link every piece would be too large to end between two taps.
    if (answer === 'gave_way' && timer.nowMs() - startMs > OVERDUE_MS) pace.slowDown();
    if (answer === 'failed') return answer;
    if (answer === 'lost' || answer === 'cut_off') return 'lost';
    if (typeof answer === 'string') return 'stopped';

    const piece = await answer.result.arrayBuffer();
    // A captive portal answers with its own page.
    const type = answer.result.headers.get('Content-Type');
    if (piece.byteLength !== length || type !== getDocumentPiece.response) return 'stopped';
    pace.answered('down', length, answer);
    try {
      return (await this.#files.addPiece(file, offset, piece)) ? 'stored' : 'failed';
    } catch (error) {
      if (!isDiskFull(error)) throw error;
      await updateLocal<Filled>(store, DOCUMENTS_FILLED, () => ({
        bytes: totalOf(held),
        atMs: Date.now(),
      }));
      return 'disk_full';
    }
  }
}

/**
 * Brings the tablet's files into line with its rows, a piece at a time. Call it when a drain has left
 * nothing to send or pull.
 */
export function keepDocuments(deps: FetchDeps, drainBegins: AbortSignal): Promise<FetchResult> {
  const fetcher = new Fetcher(deps);
  return betweenDrains(deps, drainBegins, {
    hasWork: async () => !!(await fetcher.tidy()).file,
    run: (stop) => fetcher.run(stop),
  });
}
