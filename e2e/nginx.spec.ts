import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { expect } from '@playwright/test';
import { logLines, test } from '../scripts/testing/command.ts';
import { connected } from '../server/hosting/backup/database.ts';
import { sha256Sync } from '../server/platform/secrets.ts';
import { apiClient, newConfirm, newRound } from '../server/testing/client.ts';
import { createPlant } from '../server/testing/plant.ts';
import { freshDatabase } from '../server/testing/postgres.ts';
import { createEnrolCode } from '../shared/devices/api.ts';
import { MAX_PHOTO_BYTES, sendPhoto } from '../shared/photos/api.ts';
import { exportAnswers } from '../shared/records/api.ts';
import { setUpAdmin } from './support/admin.ts';
import { startNginx } from './support/nginx.ts';

const DOCUMENTED = /```nginx\n([^`]+)```/.exec(readFileSync('docs/install.md', 'utf8'))?.[1] ?? '';

/** Cancels the export's query, which comes after its first line has been sent. */
function failMidway<T>(databaseUrl: string, download: () => Promise<T>) {
  return connected(databaseUrl, (sql) =>
    sql.begin(async (tx) => {
      await tx`lock table rounds`;
      const outcome = download().catch((error: Error) => error);
      const cancel = () => tx`
        select pg_cancel_backend(pid) from pg_locks
        where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))`;
      await expect.poll(cancel).not.toHaveLength(0);
      return outcome;
    }),
  );
}

test("behind nginx with the manual's lines everything passes, and half an export is a failure", async ({
  serve,
}) => {
  const databaseUrl = await freshDatabase();
  const server = await serve(
    ['start', '--public-url', 'https://rounds.plant.example', '--trusted-proxy', '127.0.0.1'],
    { DATABASE_URL: databaseUrl },
  );
  const { port } = logLines(server).find(({ msg }) => msg === 'listening');
  const lines = DOCUMENTED.replace('8420', port);
  // Left to itself, nginx speaks HTTP/1.0 to the server, in which a response ends as its connection does.
  const [nginx, older] = [
    await startNginx(lines),
    await startNginx(lines.replace(/proxy_http_version.*/, '')),
  ];
  try {
    const plant = await createPlant(await setUpAdmin({ ...server, url: nginx.url }));
    const tablet = await plant.enrol();
    const value = { status: 'ok' } as const;
    await tablet.sync(
      newConfirm(plant.a.id, newRound(plant.checklist), plant.checkIds[0], { value }),
    );
    const body = Buffer.concat([Buffer.of(0xff, 0xd8, 0xff), randomBytes(MAX_PHOTO_BYTES - 3)]);
    const params = { sha256: sha256Sync(body) };
    expect(await tablet.call(sendPhoto, { params, body })).toEqual(params);
    const fromItsPage = await plant.console.send(createEnrolCode, {
      headers: { origin: nginx.url },
    });
    expect(fromItsPage.status).toBe(200);

    // Only Linux has a second loopback address to call from.
    if (process.platform === 'linux') {
      const from = { localAddress: '127.0.0.2', headers: { 'X-Forwarded-For': '192.0.2.1' } };
      const [response] = await once(get(`${nginx.url}/api/v1/sign-in-ways`, from), 'response');
      response.resume();
      await expect
        .poll(() => logLines(server).find(({ path }) => path === '/api/v1/sign-in-ways'))
        .toMatchObject({ address: '127.0.0.2' });
    }

    for (const { url } of [nginx, older]) {
      const { params, headers } = plant.console;
      const reader = apiClient((path, init) => fetch(url + path, init), params, headers);
      const download = async () => (await reader.call(exportAnswers)).text();
      expect(await download()).toContain(plant.a.name);
      expect(await failMidway(databaseUrl, download)).toBeInstanceOf(Error);
    }
  } finally {
    await Promise.all([nginx.stop(), older.stop()]);
  }
});
