import { beforeEach, expect, test } from 'vitest';
import { addChannel } from '../../../shared/alerts/api.ts';
import { type CopyStatus, GB } from '../../../shared/storage/status.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { readEvents } from '../../core/log/read-events.ts';
import { testServer } from '../../testing/server.ts';
import { saveStorage } from '../storage/status.ts';
import { serverStorage } from '../storage/tables.ts';
import { healthyStorage } from '../storage/testing/storage.ts';
import { QUIET_MS } from './claim.ts';
import { createDeliveryWork } from './delivery.ts';
import { serverTroublesWork, TROUBLE_ENDS_MS, TROUBLE_LASTS_MS } from './server-troubles.ts';
import { alertChannels } from './tables.ts';
import { channelTo, closer } from './testing/channels.ts';
import { startReceiver } from './testing/receivers.ts';

const { deps, clock, plant: newPlant } = await testServer();
const closing = closer();
const running = new AbortController().signal;
const GONE = { fault: { kind: 'gone', detail: '/mnt/secret is no longer there.' } } as const;

beforeEach(async () => {
  clock.nowMs = Date.UTC(2040, 0, 1);
  await deps.db.delete(alertChannels);
  await deps.db.delete(serverStorage);
});

async function look(afterMs: number, copy: Partial<CopyStatus> = {}, freeBytes?: number) {
  clock.nowMs = deps.now() + afterMs;
  await saveStorage(deps.db, healthyStorage(clock.nowMs, copy, freeBytes));
  await serverTroublesWork.run(deps, running);
}

async function listeningPlant(kinds = ['server.troubled']) {
  const plant = await newPlant('UTC');
  const receiver = await closing(startReceiver());
  const body = channelTo({ type: 'plain', url: receiver.origin }, { kinds });
  await plant.console.call(addChannel, { body });
  const told = async () => (await readEvents(deps.db, plant.site.id, ['server.troubled'])).length;
  return { receiver, told };
}

test('each trouble is told to the sites that ask, with no path of the server', async () => {
  const [asking, other] = [await listeningPlant(), await listeningPlant(['round.missed'])];
  const copy = {
    ...GONE,
    copiedAtMs: clock.nowMs,
    space: { freeBytes: 300e6, totalBytes: 8 * GB },
    dumpFailure: 'Cannot write /mnt/secret',
    test: { outcome: 'failed', atMs: 0, detail: '/mnt/secret is damaged' },
  } as const;
  await look(0, copy, 3.9 * GB);
  await look(TROUBLE_LASTS_MS, copy, 3.9 * GB);
  clock.nowMs += QUIET_MS;
  const delivery = createDeliveryWork();
  await delivery.run(deps, running);
  await delivery.settle();

  const [{ body }] = asking.receiver.posts;
  expect(JSON.parse(body).data.alerts.map(({ text }) => text)).toEqual([
    'Server: The disk is running out of room · 3.9 GB free',
    expect.stringMatching(
      /^Server: The copy is not up to date · its folder is missing or not mounted · copied up to Jan 1/,
    ),
    'Server: The copy’s disk is running out of room · 300 MB free',
    'Server: The daily dump failed',
    'Server: The copy did not pass its test',
  ]);
  expect(body).not.toContain('/mnt/secret');
  expect(await other.told()).toBe(0);
});

test('a trouble that passes within a minute is not told, however often it comes', async () => {
  const { told } = await listeningPlant();
  for (let restart = 0; restart < 3; restart++) {
    await look(TROUBLE_LASTS_MS, GONE);
    await look(TROUBLE_LASTS_MS - 1, GONE);
    await look(1);
  }
  expect(await told()).toBe(0);
});

test('a trouble is told once, again each day, and again if it comes back after a while', async () => {
  const { told } = await listeningPlant();
  const lasting = async () => {
    await look(1, GONE);
    await look(TROUBLE_LASTS_MS, GONE);
    return told();
  };
  expect(await lasting()).toBe(1);
  await look(TROUBLE_LASTS_MS);
  expect(await lasting()).toBe(1);
  await look(TROUBLE_ENDS_MS);
  expect(await lasting()).toBe(2);
  for (let ms = 0; ms < DAY_MS; ms += TROUBLE_ENDS_MS - 1) await look(TROUBLE_ENDS_MS - 1, GONE);
  expect(await lasting()).toBe(3);
});
