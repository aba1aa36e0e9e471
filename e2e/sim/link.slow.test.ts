import { and, eq, gt } from 'drizzle-orm';
import { describe, expect, test, vi } from 'vitest';
import { photoParts } from '../../server/features/photos/tables.ts';
import { testServer } from '../../server/testing/server.ts';
import { getPhoto } from '../../shared/photos/api.ts';
import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../../shared/time.ts';
import type { Fetch } from '../../web/api/call.ts';
import { checklistVersion } from '../../web/view/rounds.ts';
import { flickering, GAPS, SLOW } from '../support/weak-link.ts';
import { checklistOf, noise, openLinkTablet } from './link-tablet.ts';

// All times here are virtual.
vi.setConfig({ testTimeout: 180_000 });
const server = await testServer();
const FAIL = { status: 'fail' } as const;

describe('T7 at 50 kbit/s an alarm is on the server within 10 s', () => {
  test('behind a backlog, old alarms and 1,000 rows of news', async () => {
    const { net, plant, tap, backlog, confirm, request, hasArrived } = await openLinkTablet(server);
    await (await plant.enrol()).sync(...backlog(1000));
    net.link.reshape(SLOW);
    const older = Array.from({ length: 400 }, (_, n) => confirm(2 * (n % 50), FAIL));
    const report = request({ kind: 'finding.report', body: { title: 'Leak', severity: 'high' } });
    const alarms = [confirm(198, FAIL), confirm(199, { reading: 61 }), report];
    await tap([...older, ...backlog(1000), ...alarms, ...backlog(100)]);
    expect(await net.until(() => alarms.every(hasArrived), MINUTE_MS)).toBeLessThan(2 * SECOND_MS);
  });

  test.each(['batch', 'page', 'photo', 'photo that hangs'])('tapped during a %s', async (kind) => {
    const { net, plant, tap, backlog, confirm, waiting, isSynced } = await openLinkTablet(server);
    if (kind === 'page') await (await plant.enrol()).sync(...backlog(1000));
    net.hangs = ({ path }) => kind === 'photo that hangs' && path.includes('photos');
    net.link.reshape(SLOW);
    const photos = kind.startsWith('photo') ? [noise(kind === 'photo' ? 400_000 : 1000)] : [];
    await tap(kind === 'batch' ? backlog(1000) : [], photos);
    await net.wait(500);
    const before = waiting();
    await tap([confirm(0, FAIL)]);
    expect(await net.until(() => waiting() === before, MINUTE_MS)).toBeLessThan(4 * SECOND_MS);
    expect(isSynced()).toBe(false);
  });
});

test('T13 with signal for 3 s in 20, a backlog takes under twice the signal of a steady link', async () => {
  const { net, tap, backlog, waiting, screen, isSynced } = await openLinkTablet(server);
  async function signalMsOn(shape: object) {
    net.link.reshape(shape);
    const before = net.link.signalMs;
    await tap(backlog(800));
    const blamed = () =>
      screen()
        .entries()
        .some(({ failures }) => failures);
    expect(await net.until(() => waiting() === 0 || blamed(), 5 * MINUTE_MS)).toBeLessThan(
      Infinity,
    );
    expect(blamed()).toBe(false);
    const signalMs = net.link.signalMs - before;
    net.link.reshape({});
    await net.until(isSynced, MINUTE_MS);
    return signalMs;
  }
  const steadyMs = await signalMsOn(SLOW);
  for (const gap of GAPS) {
    const ms = await signalMsOn(flickering(gap));
    expect.soft(ms / steadyMs, gap).toBeLessThan(2);
  }
});

test.each(GAPS)(
  'T12 a photo arrives through gaps that %s, and little is sent twice',
  async (gap) => {
    const { net, plant, tap, waiting } = await openLinkTablet(server);
    const photo = noise(200_000);
    net.link.reshape(flickering(gap));
    const before = net.link.carried.up;
    await tap([], [photo]);
    const ms = await net.until(() => waiting() === 0, 15 * MINUTE_MS);
    expect(ms).toBeLessThan(Infinity);
    expect(net.link.carried.up - before).toBeLessThan(1.5 * 200_000);
    const stored = await plant.console.call(getPhoto, { params: { sha256: photo.sha256 } });
    expect(Buffer.from(await stored.arrayBuffer()).equals(Buffer.from(photo.jpeg))).toBe(true);
  },
);

test('T7 news gets its turn while photos fill every spell of signal', async () => {
  const { net, plant, tap, confirm, screen, waiting } = await openLinkTablet(server);
  net.link.reshape(flickering('reset'));
  await tap([], [noise(200_000)]);
  await net.wait(2 * MINUTE_MS);
  await (await plant.enrol()).sync(confirm(0, FAIL));
  expect(await net.until(() => screen().rows('finding').length, HOUR_MS)).toBeLessThan(MINUTE_MS);
  expect(waiting()).toBe(1);
});

test('T12 a photo goes on from what the server holds, after a restore has taken parts away', async () => {
  const { net, plant, tap, waiting } = await openLinkTablet(server);
  const photo = noise(60_000);
  net.link.reshape(flickering('reset'));
  await tap([], [photo]);
  await net.until(
    () => net.calls.filter(({ path }) => path.includes('/parts')).length > 3,
    HOUR_MS,
  );
  const later = and(eq(photoParts.sha256, photo.sha256), gt(photoParts.start, 0));
  expect(await server.deps.db.delete(photoParts).where(later).returning()).not.toEqual([]);
  await net.until(() => waiting() === 0, 10 * MINUTE_MS);
  const stored = await plant.console.send(getPhoto, { params: { sha256: photo.sha256 } });
  expect(stored.status).toBe(200);
});

test('T14 with the app closed, one sync event lasts through several gaps, and then ends', async () => {
  const { net, save, backlog, waiting, inWorker } = await openLinkTablet(server);
  const results: string[] = [];
  await save(backlog(300));
  net.link.reshape({ flicker: { onMs: 0, everyMs: HOUR_MS, gap: 'reset' } });
  inWorker().then((result) => results.push(result));
  expect(await net.until(() => results[0], HOUR_MS)).toBeLessThan(MINUTE_MS);
  net.link.reshape(flickering('reset'));
  inWorker().then((result) => results.push(result));
  expect(await net.until(() => waiting() === 0, 3 * MINUTE_MS)).toBeGreaterThan(40 * SECOND_MS);
  expect([results[0], waiting()]).toEqual(['unreachable', 0]);
});

test('S11 a checklist version larger than any spell of signal arrives', async () => {
  const { net, plant, sync, screen } = await openLinkTablet(server);
  const big = await plant.publish(checklistOf(2000));
  net.link.reshape(flickering('reset'));
  sync.soon();
  await net.until(() => checklistVersion(screen(), big.id), 10 * MINUTE_MS);
  expect(checklistVersion(screen(), big.id)).toEqual(big);
});

test('T13 a link of 2 kbit/s carries answers, a photo and news, and calls grow again after it', async () => {
  const { net, tap, backlog, isSynced } = await openLinkTablet(server);
  net.link.reshape({ bitsPerSecond: 2000, roundTripMs: 2000 });
  await tap(backlog(20), [noise(3000)]);
  const ms = await net.until(isSynced, 15 * MINUTE_MS);
  expect(ms).toBeLessThan(Infinity);

  net.link.reshape({ roundTripMs: 20 });
  net.calls.length = 0;
  await tap(backlog(1000));
  await net.until(isSynced, MINUTE_MS);
  expect(net.calls.length).toBeLessThan(10);
});

test('T14 against 0.1.0, a whole photo and a whole page are given the time that they take', async () => {
  const asReleased: Fetch = async (path, init) => {
    if (path.includes('/parts')) return new Response(null, { status: 404 });
    if (!path.includes('/sync') || typeof init.body !== 'string') return server.fetch(path, init);
    const body = { ...JSON.parse(init.body), protocol: undefined, pageBytes: undefined };
    const response = await server.fetch(path, { ...init, body: JSON.stringify(body) });
    return Response.json({ ...(await response.json()), protocol: undefined });
  };
  const { net, plant, tap, backlog, isSynced } = await openLinkTablet(server, asReleased);
  await (await plant.enrol()).sync(...backlog(900));
  net.link.reshape({ ...SLOW, bitsPerSecond: 20_000 });
  const before = net.link.carried.up;
  await tap([], [noise(100_000)]);
  expect(await net.until(isSynced, 3 * MINUTE_MS)).toBeGreaterThan(50 * SECOND_MS);
  expect(net.calls.map(({ path }) => path.split('/')[3])).toEqual(['photos', 'sync']);
  expect(net.link.carried.up - before).toBeLessThan(110_000);
});

test('T7 a request or a photo that never gets an answer is not blamed, and holds up nothing', async () => {
  const { net, tap, backlog, waiting, screen, isSynced } = await openLinkTablet(server);
  const [requests, photos] = [backlog(5), [noise(1000), noise(1000)]];
  net.hangs = ({ path, body }) =>
    body.includes(requests[0].requestId) || path.includes(photos[0].sha256);
  await tap(requests, photos);
  expect(await net.until(() => waiting() === 2, 15 * MINUTE_MS)).toBeLessThan(Infinity);
  expect([...screen().entries(), ...screen().photos()].filter((each) => each.failures)).toEqual([]);
  net.hangs = () => false;
  expect(await net.until(isSynced, 10 * MINUTE_MS)).toBeLessThan(Infinity);
});

test.each(['reset', 'blackhole'] as const)(
  'T14 with no signal (%s) pings slow down, and still find it when it comes in spells',
  async (gap) => {
    const { net, tap, backlog, waiting } = await openLinkTablet(server);
    net.link.reshape({ flicker: { onMs: 0, everyMs: HOUR_MS, gap } });
    await tap(backlog(1));
    await net.wait(11 * MINUTE_MS);
    net.pingsAtMs.length = 0;
    await net.wait(MINUTE_MS);
    expect(net.pingsAtMs.length).toBeLessThanOrEqual(17);
    net.link.reshape(flickering(gap));
    expect(await net.until(() => waiting() === 0, 2 * MINUTE_MS)).toBeLessThan(Infinity);
  },
);
