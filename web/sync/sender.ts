import type { Fetch } from '../api/call.ts';
import type { Store } from '../store/store.ts';
import { Pace } from './pace.ts';
import { realTimer, type Timer } from './timer.ts';
import { UrgentQueue } from './urgent-queue.ts';

export interface DrainDeps {
  store: Store;
  /** The tablet's own clock, which may jump. */
  now(): number;
  timer?: Timer;
  fetch?: Fetch;
  /** Told the hashes of the requests or the photo in flight, and then an empty list. */
  onSending?(hashes: string[]): void;
}

/** What a page or worker learns from one drain to the next. Losing it costs time, and nothing else. */
interface Learned {
  pace: Pace;
  urgent: UrgentQueue;
  /** By hash: how many of a photo's bytes the server last said that it holds. */
  uploaded: Map<string, number>;
  /** By hash: how many calls in a row that began with this request or photo went unanswered. */
  losses: Map<string, number>;
  /** The hashes of what is sent last, because its calls go unanswered while empty calls succeed. */
  setBack: Set<string>;
  /** By hash: the documents and photos that the server failed to give, or that came wrong, and their next try. */
  failedFiles: Map<string, { count: number; untilMs: number }>;
  /** Every request up to `position` waits, for as long as the link is as `state` says (R4). */
  waiting: { state: string; position: number };
  latest: {
    /** When a pull last reached its end, by the timer. */
    pulledAtMs: number;
    /**
     * What the last call carried, so that pulls can alternate with other work. It is kept between
     * drains, since a short spell of signal may allow only one call.
     */
    step?: 'batch' | 'photo' | 'pull' | 'give';
  };
}

export interface Sender extends DrainDeps, Learned {
  timer: Timer;
}

const learnedBy = new WeakMap<Store, Learned>();

export function senderOf(deps: DrainDeps): Sender {
  const { store, timer = realTimer } = deps;
  const learned = learnedBy.get(store) ?? {
    pace: new Pace(timer),
    urgent: new UrgentQueue(store),
    uploaded: new Map(),
    losses: new Map(),
    setBack: new Set(),
    failedFiles: new Map(),
    waiting: { state: '', position: 0 },
    latest: { pulledAtMs: -Infinity },
  };
  learnedBy.set(store, learned);
  return { ...deps, ...learned, timer };
}
