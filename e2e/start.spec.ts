import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { logLines, shiftcheck, test } from '../scripts/testing/command.ts';
import { ADMIN } from '../server/testing/admin.ts';
import { newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant } from '../server/testing/plant.ts';
import { getSession, signIn } from '../shared/access/api.ts';
import { enrolDevice } from '../shared/devices/api.ts';
import { clientOf, setUpAdmin } from './support/admin.ts';

test('start makes a private cluster, comes back whole after kill -9, and lets a locked-out admin in', async ({
  folder,
  serve,
}) => {
  const data = join(folder, 'data');
  const first = await serve(['start', '--data', data]);
  expect(first.output).toMatch(
    /one-time link.*\n {2}http:\/\/localhost:\d+\/console\/setup#\S{43}\n/,
  );
  const plant = await createPlant(await setUpAdmin(first));
  const tablet = await plant.enrol();
  const confirm = newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], {
    value: { status: 'ok' },
  });
  const { receipts, headSeq } = await tablet.sync(confirm);

  await first.stop('SIGKILL');
  const second = await serve(['start'], { SHIFTCHECK_DATA: data, SHIFTCHECK_HOST: '' });
  expect(second.output).not.toContain('setup#');
  const again = await fetch(`${second.url}/api/v1/sync`, {
    method: 'POST',
    headers: tablet.headers,
    body: JSON.stringify({ cursor: tablet.cursor, requests: [confirm] }),
  });
  expect(await again.json()).toMatchObject({ receipts, headSeq, reset: false });

  const admin = clientOf(second.url);
  const tryPassword = (password: string) =>
    admin.send(signIn, { body: { email: ADMIN.email, password } });
  await tryPassword(ADMIN.password);
  await Promise.all(Array.from({ length: 10 }, () => tryPassword('forgotten')));
  expect((await tryPassword(ADMIN.password)).status).toBe(429);
  expect(await shiftcheck(['reset-password', 'typo@plant.example', '--data', data])).toMatchObject({
    ok: false,
    stderr: `Nobody has the email typo@plant.example. Admins: ${ADMIN.email}.\n`,
  });
  const { stdout } = await shiftcheck([
    'reset-password',
    ADMIN.email.toUpperCase(),
    '--data',
    data,
  ]);
  await expect(admin.call(getSession)).rejects.toMatchObject({ code: 'signed_out' });
  expect((await tryPassword(ADMIN.password)).status).toBe(401);
  expect((await tryPassword(stdout.trim().split(' ').at(-1) ?? '')).status).toBe(200);

  const taken = ['start', '--data', join(folder, 'other'), '--port', new URL(second.url).port];
  expect((await shiftcheck(taken)).stderr).toContain('another program is using it');
  await second.stop();
  await expect.poll(() => logLines(second).map(({ msg }) => msg)).toContain('stopping');
  expect(await shiftcheck(['demo', '--data', data, '--port', '0'])).toMatchObject({
    ok: false,
    stderr: expect.stringContaining('This data folder holds a real site.'),
  });
});

test('demo --json prints ready links, ignores DATABASE_URL, and start reopens its folder', async ({
  folder,
  serve,
}) => {
  const server = await serve(['demo', '--json', '--data', folder], {
    DATABASE_URL: 'not a database',
  });
  expect(server.output.trim()).not.toContain('\n');
  const demo = JSON.parse(server.output);
  const text = expect.any(String);
  expect(demo).toEqual({
    url: server.url,
    consoleLink: expect.stringContaining(`${server.url}/console`),
    tabletLinks: Array(3).fill(expect.stringContaining(`${server.url}/enrol#`)),
    enrolCodes: [text, text, text],
    operators: Array(2).fill({ id: text, name: text, pin: text }),
    checklist: { id: text, version: 1, checkIds: [text, text, text] },
  });
  await server.stop();

  const reopened = await serve(['start', '--data', folder]);
  const body = { code: demo.enrolCodes[0], name: 'Tablet 1' };
  expect(await clientOf(reopened.url).call(enrolDevice, { body })).toMatchObject({ token: text });
});

test('--help and --version answer, and a wrong setting is refused by name', async ({ folder }) => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect((await shiftcheck(['--version'])).stdout).toBe(`${version}\n`);
  expect((await shiftcheck(['--help'])).stdout).toMatch(/start[\s\S]+reset-password/);
  expect((await shiftcheck(['help', 'import'])).stdout).toContain('--dry-run');
  expect(await shiftcheck(['start'], { SHIFTCHECK_PORT: 'eighty' })).toMatchObject({
    ok: false,
    stderr: expect.stringMatching(/SHIFTCHECK_PORT.*A port is a number/),
  });

  const data = join(folder, 'data');
  expect((await shiftcheck(['restore', 'package.json', '--data', data])).ok).toBe(false);
  expect(existsSync(data)).toBe(false);
  expect((await shiftcheck(['start', '--help'])).stdout).toContain('SHIFTCHECK_HOST');
});
