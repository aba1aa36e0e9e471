import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { setUp } from '../../shared/access/api.ts';
import { MAX_PHOTO_BYTES, sendPhoto } from '../../shared/photos/api.ts';
import { spaceAt } from '../hosting/cluster/disk.ts';
import { attachCluster } from '../hosting/cluster/private-cluster.ts';
import { query } from '../hosting/cluster/testing/servers.ts';
import { connect } from '../platform/database.ts';
import { RESERVE_BYTES } from '../platform/room.ts';
import { sha256Sync } from '../platform/secrets.ts';
import { ADMIN } from '../testing/admin.ts';
import { appOn } from '../testing/app.ts';
import { apiClient } from '../testing/client.ts';
import { createPlant } from '../testing/plant.ts';
import { type ServeSettings, serve } from './serve.ts';
import { issueSetupToken } from './setup.ts';

// A small disk of its own, which only root on Linux can make.
const disk = mkdtempSync(join(tmpdir(), 'shiftcheck-disk-'));
const isMounted =
  spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=250m', 'tmpfs', disk]).status === 0;
afterAll(() => {
  if (isMounted) spawnSync('umount', ['--lazy', disk]);
  rmdirSync(disk);
});

const ballast = join(disk, 'ballast');
async function fillUpTo(freeBytes: number) {
  writeFileSync(ballast, Buffer.alloc((await spaceAt(disk)).freeBytes - freeBytes), { flag: 'a' });
}

test.runIf(isMounted)('T15 a real disk fills up and is cleared, with no restart', async () => {
  const dataDir = join(disk, 'data');
  const settings = { dataDir, port: 0, listen: '127.0.0.1', logLevel: 'silent' };
  const server = await serve(settings as ServeSettings);
  onTestFinished(server.stop);
  const admin = apiClient((path, init) => fetch(server.localUrl + path, init));
  const token = (await issueSetupToken(server.deps)) ?? '';
  const site = { name: 'First site', timeZone: 'UTC' };
  await admin.call(setUp, { body: { ...ADMIN, token, site, sampleRounds: false } });
  const local = await (await createPlant(admin)).enrol();

  // As with DATABASE_URL, this second process cannot see the disk.
  const { url, adminUrl } = await attachCluster(dataDir);
  const database = connect(url);
  onTestFinished(database.close);
  const remote = apiClient((await appOn(database.db)).fetch, {}, local.headers);

  const body = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(MAX_PHOTO_BYTES - 3)]);
  const photo = { params: { sha256: sha256Sync(body) }, body };
  const statusOf = async (response: Promise<Response> | Response) => (await response).status;
  const health = () => Promise.all([local, remote].map((each) => statusOf(each.fetch('/healthz'))));

  // A fresh file for PostgreSQL's log, which it would otherwise stop for lack of at some chance moment.
  await query(adminUrl, 'select pg_switch_wal()');
  await query(adminUrl, 'checkpoint');
  await fillUpTo(RESERVE_BYTES / 2);
  expect(await health()).toEqual([503, 200]);
  await expect(local.call(sendPhoto, photo)).rejects.toMatchObject({ code: 'no_room' });

  await fillUpTo(MAX_PHOTO_BYTES / 4);
  await expect(remote.call(sendPhoto, photo)).rejects.toMatchObject({ code: 'no_room' });
  expect(await health()).toEqual([503, 503]);

  rmSync(ballast);
  await expect.poll(health).toEqual([200, 200]);
  expect(await remote.call(sendPhoto, photo)).toEqual(photo.params);
});
