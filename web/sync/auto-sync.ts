import { SECOND_MS } from '../../shared/time.ts';
import type { Fetch } from '../api/call.ts';
import type { DrainOptions, DrainResult } from './drain.ts';
import { findSignal } from './find-signal.ts';
import { realTimer, type Timer } from './timer.ts';

const HEARTBEAT_MS = 30 * SECOND_MS;
/** A server that comes back fires no event, so waiting work looks for it this often. */
const RETRY_MS = 5 * SECOND_MS;

/** `storage`: the tablet could not read or write its own store. */
export type SyncResult = DrainResult | 'storage';

export interface SyncActivity {
  running: boolean;
  last: SyncResult | undefined;
}

export interface AutoSync {
  /** Drains as soon as any drain under way has ended, and there is signal. */
  soon(): void;
  /** Drains without waiting for signal, even with "Work offline" on. */
  now(): Promise<SyncResult>;
}

export interface AutoSyncDeps {
  drain(options: DrainOptions): Promise<DrainResult>;
  /** Someone is waiting for this page's drain, so another tab or the worker should make way. */
  hurry?(): void;
  /** Something waits on the server, so a failed drain is soon tried again. */
  isUrgent(): boolean;
  /** "Work offline" is on. */
  isHeld(): boolean;
  onActivity(activity: SyncActivity): void;
  timer?: Timer;
  fetch?: Fetch;
}

/** Drains at start, on a heartbeat, on a jittered back-off, and when lost signal is back (T6, T14). */
export function startAutoSync(deps: AutoSyncDeps): AutoSync {
  const { drain, hurry, isUrgent, isHeld, onActivity, timer = realTimer, fetch } = deps;
  let last: SyncResult | undefined;
  /** Drains that have failed since anything last got through. */
  let failures = 0;
  let lostAtMs: number | undefined;
  let isSearching = false;
  let cancelWait = (): void => {};
  let underWay: Promise<unknown> = Promise.resolve();
  let next: { force: boolean; result: Promise<SyncResult> } | undefined;

  function backOffMs(longestMs: number): number {
    return Math.min(longestMs, SECOND_MS * 2 ** (failures - 1)) * (0.5 + Math.random() / 2);
  }

  function search(): void {
    cancelWait();
    isSearching = !isHeld();
    if (!isSearching) return void request(false);
    cancelWait = findSignal({ fetch, timer, eager: isUrgent(), sinceMs: lostAtMs }, () => {
      lostAtMs = undefined;
      hurry?.();
      request(false);
    });
  }

  function wait(): void {
    const isFailing = failures > 0 && isUrgent();
    if (last !== 'unreachable') {
      const pauseMs = isFailing ? backOffMs(HEARTBEAT_MS) : HEARTBEAT_MS;
      cancelWait = timer.after(pauseMs, () => request(false));
      return;
    }
    lostAtMs ??= timer.nowMs();
    // A captive portal, or a proxy whose server is down, answers pings while every call fails.
    if (failures > 1)
      cancelWait = timer.after(isFailing ? backOffMs(RETRY_MS) : HEARTBEAT_MS, search);
    else search();
  }

  function onAnswer(moved: boolean): void {
    if (moved) failures = 0;
    lostAtMs = undefined;
    if (last !== 'unreachable') return;
    last = undefined;
    onActivity({ running: true, last });
  }

  async function run(): Promise<SyncResult> {
    const options = { force: next?.force, onAnswer };
    next = undefined;
    isSearching = false;
    cancelWait();
    onActivity({ running: true, last });
    const result = await drain(options).catch(() => 'storage' as const);
    last = result;
    failures = ['unreachable', 'stuck', 'storage'].includes(result) ? failures + 1 : 0;
    onActivity({ running: false, last });
    wait();
    return result;
  }

  function request(force: boolean): Promise<SyncResult> {
    next ??= { force, result: underWay.then(run) };
    next.force ||= force;
    underWay = next.result;
    return next.result;
  }

  request(false);
  return {
    soon() {
      // A call made into a dead link would hang, and miss the signal when it comes.
      if (isSearching) return search();
      hurry?.();
      request(false);
    },
    now() {
      hurry?.();
      return request(true);
    },
  };
}
