import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { shownTime } from '../server/hosting/copy/reach.ts';
import { ADMIN } from '../server/testing/admin.ts';
import type { ApiClient } from '../server/testing/client.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant } from '../server/testing/plant.ts';
import { signIn } from '../shared/access/api.ts';
import { revokeDevice } from '../shared/devices/api.ts';
import { addOperator } from '../shared/operators/api.ts';
import { listTrail } from '../shared/records/api.ts';
import { getRound, listRounds } from '../shared/rounds/api.ts';
import { expectAccessible } from './support/accessibility.ts';
import { setUpAdmin } from './support/admin.ts';
import { expect, test } from './support/fixtures.ts';
import { answer, expectState } from './support/round.ts';
import { MAIN, runShiftCheck } from './support/server-process.ts';
import { enrol, startRound, syncNow, TABLET_SCREEN, typePin } from './support/tablet.ts';

const [RACKS, POWER] = ['Rack temperature control', 'Backup power'];

async function restoresLogged(api: ApiClient) {
  const { items } = await api.call(listTrail, { query: { kind: 'site' } });
  return items.filter(({ type }) => type === 'site.restored').map(({ data }) => JSON.parse(data));
}

test("S12 after yesterday's backup is restored, tablets put back today's answers by themselves", async ({
  newPage,
}) => {
  const dir = await mkdtemp(join(tmpdir(), 'shiftcheck-restore-'));
  const data = ['--data', join(dir, 'data')];
  const backup = join(dir, 'yesterday.dump');
  const shiftcheck = (...args: string[]) =>
    new Promise<{ ok: boolean; said: string }>((done) =>
      execFile(
        process.execPath,
        [MAIN, ...args, ...data],
        { env: { ...process.env, DATABASE_URL: '' } },
        (error, stdout, stderr) => done({ ok: !error, said: stdout + stderr }),
      ),
    );

  let server = await runShiftCheck(['start', '--port', '0', ...data]);
  try {
    const plant = await createPlant(await setUpAdmin(server));
    const [stolen, silent] = [await plant.enrol('Stolen'), await plant.enrol('In a locker')];
    await silent.sync();
    const beforeBackupMs = Date.now();
    expect(await shiftcheck('backup', backup)).toMatchObject({ ok: true });

    await test.step('today: a new tablet answers, a tablet is revoked, an operator is added', async () => {
      await plant.console.call(revokeDevice, { params: { deviceId: stolen.deviceId } });
      await plant.console.call(addOperator, { body: { name: 'Operator C', pin: '3333' } });
      await silent.sync(
        newConfirm(plant.b.id, newRound(plant.checklist), plant.checkIds[0], { value: null }),
      );
    });
    const tablet = await newPage(TABLET_SCREEN);
    await enrol(tablet, server.url, plant.console, 'Enrolled today');
    await typePin(tablet, plant.a);
    await startRound(tablet, plant.checklist.title);
    for (const name of [RACKS, POWER]) {
      await answer(tablet, name);
      await expectState(tablet, name, 'Confirmed');
    }

    await test.step('a restore is refused under a running server, and from a damaged or foreign file', async () => {
      expect(await shiftcheck('restore', backup)).toEqual({
        ok: false,
        said: expect.stringContaining('Stop it'),
      });
      await server.stop();
      const bad = join(dir, 'bad.dump');
      for (const bytes of [(await readFile(backup)).subarray(0, 5000), 'Section,Check']) {
        await writeFile(bad, bytes);
        expect(await shiftcheck('restore', bad)).toEqual({
          ok: false,
          said: expect.stringContaining('bad.dump'),
        });
      }
    });

    const { said } = await shiftcheck('restore', backup);
    expect(said).toContain(`into the data folder ${data[1]}.`);
    expect(said).toContain('Tablets revoked: Stolen');
    server = await runShiftCheck(['start', '--port', new URL(server.url).port, ...data]);
    await expect(stolen.sync()).rejects.toMatchObject({ code: 'unknown_tablet' });
    await expect(plant.console.call(listRounds)).rejects.toMatchObject({ code: 'signed_out' });
    await plant.console.call(signIn, { body: ADMIN });

    await syncNow(tablet);
    await expect
      .poll(async () => (await plant.console.call(listRounds)).items)
      .toMatchObject([{ answered: 2 }]);
    await expectState(tablet, POWER, 'Confirmed');
    const roundId = (await plant.console.call(listRounds)).items[0]?.id ?? '';
    expect((await plant.console.call(getRound, { params: { roundId } })).answers).toMatchObject([
      { version: 1 },
      { version: 1 },
    ]);

    const console = await newPage();
    await console.request.post(`${server.url}/api/v1/session`, { data: ADMIN });
    await console.goto(`${server.url}/console/sites/${plant.site.id}`);
    const notice = console.getByRole('region', { name: 'Recovering from a restore' });
    await expect(notice).toContainText(
      'The backup lacked 3 requests from tablets. 2 requests from before the restore have been recovered. 1 is still missing.',
    );
    await expect(notice.getByRole('listitem')).toHaveText([
      /Enrolled today.*Has reported/,
      /In a locker.*Yet to report/,
      /Round · Server room sample · Operator B · In a locker · 1 request/,
      /Operator Operator C · Enable or disable them/,
      /Tablet revoked · Stolen/,
    ]);
    await expectAccessible(console);
    await notice.getByRole('button').click();
    await expect(console.getByRole('dialog')).toContainText('1 request is still missing');
    await console.getByRole('button', { name: 'Put it away' }).click();
    await expect(notice).toBeHidden();

    expect(await shiftcheck('verify')).toEqual({
      ok: true,
      said: expect.stringMatching(/Test plant: \d+ events verified/),
    });

    await test.step('the command that it printed undoes it', async () => {
      const [, kept = ''] = /shiftcheck restore (\w+) --data/.exec(said) ?? [];
      const [parted] = await restoresLogged(plant.console);
      expect(said).toContain(`up to ${shownTime(parted.backupAtMs)}`);
      expect(parted.backupAtMs).toBeGreaterThanOrEqual(beforeBackupMs);
      await server.stop();
      expect((await shiftcheck('restore', 'typo.dump')).said).toMatch(
        /^There is no file or folder/,
      );
      expect((await shiftcheck('restore', `x${kept}`)).said).toContain(`are kept:\n  ${kept}`);
      expect(await shiftcheck('restore', kept)).toMatchObject({ ok: true });

      server = await runShiftCheck(['start', '--port', new URL(server.url).port, ...data]);
      await plant.console.call(signIn, { body: ADMIN });
      const { sharedSeq, lastSeq, lastHash } = parted.replacedLog;
      expect(await restoresLogged(plant.console)).toMatchObject([{ replacedLog: { sharedSeq } }]);
      expect((await plant.console.call(listTrail)).items).toContainEqual(
        expect.objectContaining({ seq: lastSeq, hash: lastHash }),
      );
    });
  } finally {
    await server.stop();
    await rm(dir, { recursive: true, force: true });
  }
});
