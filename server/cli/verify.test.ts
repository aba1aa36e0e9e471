import { expect, test } from 'vitest';
import { runVerify } from '../testing/run-verify.ts';
import { testServer } from '../testing/server.ts';

const server = await testServer();

test('S10 the command fails, names the row under its site, and still vouches for the other', async () => {
  const { a } = await server.plant();
  await server.deps.db.execute(`update operators set name = 'Forged' where id = '${a.id}'`);
  const { ok, stdout } = await runVerify([], { DATABASE_URL: server.url });
  expect(ok).toBe(false);
  expect(stdout.trimEnd().split('\n')).toEqual([
    expect.stringMatching(/^First site: \d+ events verified/),
    'Test plant: FAILED.',
    expect.stringMatching(`^  operators/${a.id} was altered after event \\d+ wrote it.$`),
  ]);
});

test('S10 --unlogged gives each column with its reason', async () => {
  expect(await runVerify(['--unlogged'])).toEqual({
    ok: true,
    stdout: expect.stringMatching(
      /devices: last_heard_at_ms, .*\n +News of a tablet's last contact/,
    ),
  });
});
