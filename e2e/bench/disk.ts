// What a month of a site takes: in the database, in its copy, and to restore.
import assert from 'node:assert/strict';
import { hash, randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { shiftcheck } from '../../scripts/testing/command.ts';
import { connected, databaseBytes } from '../../server/hosting/backup/database.ts';
import { budgetBytes } from '../../server/hosting/backup/dumps.ts';
import { attachCluster, type Cluster } from '../../server/hosting/cluster/private-cluster.ts';
import { bytesOf, COPY_FOLDER, readContents } from '../../server/hosting/copy/contents.ts';
import { readPosition } from '../../server/hosting/copy/slot.ts';
import { waitFor } from '../../server/platform/wait-for.ts';
import { loadPhoto } from '../../shared/photos/api.ts';
import { setUpAdmin } from '../support/admin.ts';
import { runShiftCheck } from '../support/server-process.ts';
import { backlogOf, send } from './backlog.ts';
import { timeMs, within } from './measure.ts';
import { type BigPlant, createBigPlant, type Rig } from './rig.ts';

const [DAYS, ANSWERS_A_DAY, PHOTOS_A_DAY, PHOTO_BYTES] = [30, 2000, 30, 400_000];
const CHECKPOINTS_A_DAY = 48;

/** As autovacuum will in time. It writes each new page to the WAL a second time. */
const vacuum = (url: string) => connected(url, (sql) => sql`vacuum`);

/** Random bytes compress no better than a JPEG does. */
async function addPhotos(plant: BigPlant, count: number) {
  for (let n = 0; n < count; n++) {
    const body = new Uint8Array(randomBytes(PHOTO_BYTES));
    body.set([0xff, 0xd8, 0xff]);
    await plant.console.call(loadPhoto, { params: { sha256: hash('sha256', body) }, body });
  }
}

/** Every answer is a call of its own, as from a tablet that has signal. */
async function liveDay(plant: BigPlant, { url, adminUrl }: Cluster) {
  const tablet = await plant.enrol();
  return connected(adminUrl, async (admin) => {
    const before = await readPosition(admin);
    for (const [n, confirm] of plant.confirms(ANSWERS_A_DAY).entries()) {
      if (n % Math.ceil(ANSWERS_A_DAY / CHECKPOINTS_A_DAY) === 0) await admin`checkpoint`;
      await tablet.sync(confirm);
    }
    await addPhotos(plant, PHOTOS_A_DAY);
    await admin`checkpoint`;
    await vacuum(url);
    return (await readPosition(admin)).writtenLsn - before.writtenLsn;
  });
}

export async function disk(rig: Rig) {
  const [dataDir, copyDir] = [join(rig.dir, 'data'), join(rig.dir, 'copy')];
  async function start(...args: string[]) {
    const server = await runShiftCheck(['start', '--data', dataDir, ...args]);
    rig.defer(() => server.stop());
    return server;
  }
  const size = async () => connected((await attachCluster(dataDir)).url, databaseBytes);
  const contents = () => readContents(join(copyDir, COPY_FOLDER));

  const first = await start('--port', '0');
  const plant = await createBigPlant(await setUpAdmin(first));
  const empty = await size();
  for (let day = 0; day < DAYS; day++) {
    await send(backlogOf(await plant.enrol(), plant.confirms(ANSWERS_A_DAY)));
  }
  const answered = await size();
  await addPhotos(plant, DAYS * PHOTOS_A_DAY);
  const month = await size();
  await vacuum((await attachCluster(dataDir)).url);
  await first.stop();

  const second = await start('--port', new URL(first.url).port, '--copy-to', copyDir);
  const tested = await waitFor(async () => (await contents()).test, 600_000);
  assert.equal(tested?.outcome, 'restored');
  const walBytes = await liveDay(plant, await attachCluster(dataDir));
  await second.stop();
  const copy = await contents();
  const restoreMs = await timeMs(async () => {
    assert.ok((await shiftcheck(['restore', copyDir, '--data', join(rig.dir, 'new')])).ok);
  });

  console.error({
    bytesAnAnswer: (answered - empty) / (DAYS * ANSWERS_A_DAY),
    bytesAPhoto: (month - answered) / (DAYS * PHOTOS_A_DAY),
    databaseBytes: month,
    baseBytes: copy.streams[0]?.bases[0]?.bytes,
    dumpBytes: copy.dumps[0]?.bytes,
    walBytes,
    restoreMs,
  });
  return [within('disk', 'MB', bytesOf(copy) / 1e6, budgetBytes(month) / 1e6, 1)];
}
