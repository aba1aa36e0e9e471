import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { backUp } from '../../server/hosting/backup/back-up.ts';
import { connected } from '../../server/hosting/backup/database.ts';
import { restore } from '../../server/hosting/backup/restore.ts';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { addOperator } from '../../shared/operators/api.ts';
import { runShiftCheck } from '../support/server-process.ts';
import { syncNow, typePin, workOffline } from '../support/tablet.ts';
import { timeMs, within } from './measure.ts';
import {
  createBigPlant,
  expectArrived,
  inBrowser,
  newProfile,
  type Rig,
  startFreshServer,
} from './rig.ts';
import { fillOutbox, goOnline, prepareTablet } from './tablet.ts';

/** 35 days of 2,000 answers. */
const CONFIRMS = 70_000;

async function allArrived(databaseUrl: string) {
  await connected(databaseUrl, async (sql) => {
    const count = async () => (await sql`select count(*)::int as answers from answers`)[0]?.answers;
    while ((await count()) < CONFIRMS) await sleep(500);
  });
}

/** A tablet's whole month, by an operator whom the backup lacks, beside the first time that it was sent. */
export async function giveBack(rig: Rig) {
  const server = await startFreshServer(rig);
  const plant = await createBigPlant(server.admin);
  const [file, restoredUrl] = [join(rig.dir, 'backup.dump'), await freshDatabase({ empty: true })];

  const [sentMs, givenMs] = await inBrowser(await newProfile(rig), async (page) => {
    async function send(databaseUrl: string) {
      await goOnline(page).click();
      await allArrived(databaseUrl);
      await page.getByText('Nothing waiting').waitFor();
    }

    await prepareTablet(page, server.url, plant, []);
    await backUp(server.databaseUrl, file);
    const { id } = await plant.console.call(addOperator, { body: { name: 'New', pin: '1234' } });
    await syncNow(page);
    await page.getByRole('button', { name: 'Switch operator' }).click();
    await typePin(page, { name: 'New', pin: '1234' });
    const confirms = plant.confirms(CONFIRMS).map((each) => ({ ...each, operatorId: id }));
    await fillOutbox(page, plant, confirms);
    const first = await timeMs(() => send(server.databaseUrl));

    await workOffline(page);
    await server.stop();
    await restore(restoredUrl, file, async () => {});
    const { port } = new URL(server.url);
    const restored = await runShiftCheck(['start', '--port', port], { DATABASE_URL: restoredUrl });
    rig.defer(() => restored.stop());
    return [first, await timeMs(() => send(restoredUrl))];
  });
  await expectArrived(restoredUrl, plant.site.id, CONFIRMS);
  return [within('give-back', 'ms', givenMs, sentMs, 2)];
}
