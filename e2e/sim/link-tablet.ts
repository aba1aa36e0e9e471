import { hash, randomBytes, randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import type { testServer } from '../../server/testing/server.ts';
import type { Check } from '../../shared/checklists/checklist.ts';
import type { Value } from '../../shared/checklists/value.ts';
import type { Intent, SyncRequest } from '../../shared/protocol/request.ts';
import type { Fetch } from '../../web/api/call.ts';
import { openDatabase } from '../../web/store/database.ts';
import { saveRequests } from '../../web/store/outbox.ts';
import type { Photo } from '../../web/store/photos.ts';
import { saveEnrolment } from '../../web/store/start-afresh.ts';
import { openStore } from '../../web/store/store.ts';
import { type SyncActivity, startAutoSync } from '../../web/sync/auto-sync.ts';
import { drain } from '../../web/sync/drain.ts';
import { drainThroughGaps } from '../../web/sync/through-gaps.ts';
import { followStore } from '../../web/view/live-mirror.ts';
import { roundRef } from '../../web/view/rounds.ts';
import { waitingWork } from '../../web/view/waiting.ts';
import { takeOverPlatform } from './platform.ts';
import { VirtualLink } from './virtual-link.ts';

export function noise(bytes: number): Photo {
  const jpeg = new Uint8Array(Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(bytes - 3)]));
  return { sha256: hash('sha256', jpeg), jpeg: jpeg.buffer, createdAtMs: Date.now() };
}

export function checklistOf(count: number) {
  const check = (n: number): Check =>
    n % 2 === 0
      ? { id: randomUUID(), kind: 'status', label: `Check ${n}` }
      : { id: randomUUID(), kind: 'reading', label: `Check ${n}`, normal: { min: 40, max: 60 } };
  const checks = Array.from({ length: count }, (_, n) => check(n));
  return { title: `${count} checks`, sections: [{ id: randomUUID(), title: 'All', checks }] };
}

/** A tablet's page on a virtual link, enrolled while that is fast, with a checklist of 200 checks. */
export async function openLinkTablet(
  server: Awaited<ReturnType<typeof testServer>>,
  through: Fetch = server.fetch,
) {
  const plant = await server.plant();
  const content = checklistOf(200);
  const checklist = await plant.publish(content);
  const net = new VirtualLink(through);
  const { scheduler, timer, fetch } = net;
  onTestFinished(takeOverPlatform(scheduler));

  const disk = openDatabase('tablet');
  const store = openStore('tablet', {
    read: (stores, work) => scheduler.hold(disk.read(stores, work)),
    write: (stores, work) => scheduler.hold(disk.write(stores, work)),
  });
  const { deviceId, token, siteId, name } = await plant.enrol();
  await saveEnrolment(store, { deviceId, token, siteId, name });
  const mirror = await followStore(store);
  const waiting = (): number => waitingWork(mirror.current()).count;
  const activity: SyncActivity = { running: true, last: undefined };
  const deps = { store, now: Date.now, timer, fetch };
  let isClosed = false;
  const sync = startAutoSync({
    drain: async (options) => (isClosed ? 'held' : drain(deps, options)),
    isUrgent: () => waiting() > 0 || !!mirror.current().link?.behind,
    isHeld: () => false,
    onActivity: (next) => Object.assign(activity, next),
    timer,
    fetch,
  });
  await net.until(() => activity.last, 10_000);
  net.calls.length = 0;

  const request = (intent: Intent): SyncRequest => ({
    ...intent,
    requestId: randomUUID(),
    schema: 1,
    operatorId: plant.a.id,
    createdAtMs: Date.now(),
  });
  const newRound = () => roundRef(randomUUID(), checklist);
  function confirm(index: number, value: Value, round = newRound()) {
    const checkId = content.sections[0]?.checks[index]?.id ?? '';
    return request({ kind: 'confirm', body: { round, checkId, value, seen: [] } });
  }
  /** Normal answers, in as many new rounds as it takes. */
  function backlog(count: number): SyncRequest[] {
    const rounds = Array.from({ length: Math.ceil(count / 200) }, newRound);
    return Array.from({ length: count }, (_, n) =>
      confirm(
        n % 200,
        n % 2 ? { reading: 41 + (n % 17) } : { status: 'ok' },
        rounds[(n / 200) | 0],
      ),
    );
  }
  async function save(requests: SyncRequest[], photos?: Photo[]): Promise<void> {
    await saveRequests(store, siteId, requests, photos);
    await mirror.settled();
  }
  async function tap(requests: SyncRequest[], photos?: Photo[]): Promise<void> {
    await save(requests, photos);
    sync.soon();
  }
  /** One sync event, with the page closed for good. */
  function inWorker() {
    isClosed = true;
    return drainThroughGaps({
      drain: (onAnswer) => drain(deps, { onAnswer }),
      isAlone: async () => true,
      timer,
      fetch,
    });
  }
  const hasArrived = ({ requestId }: SyncRequest): boolean =>
    net.calls.some(({ body }) => body.includes(requestId));
  const isSynced = (): boolean => activity.last === 'sent' && !activity.running && waiting() === 0;
  const tablet = { sync, screen: mirror.current, waiting, isSynced, save, tap, inWorker };
  return { plant, net, request, newRound, confirm, backlog, hasArrived, ...tablet };
}
