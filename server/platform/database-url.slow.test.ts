import { chownSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { withConnection } from '../cli/with-database.ts';
import { backUp } from '../hosting/backup/back-up.ts';
import { query, serverBench } from '../hosting/cluster/testing/servers.ts';
import { createAuthority, issueCertificate } from '../hosting/tls/local-ca.ts';
import { upgrade } from '../hosting/upgrade/upgrade.ts';
import { freshDatabase } from '../testing/postgres.ts';
import { withTlsSettings } from './database-url.ts';

const bench = serverBench();
const folder = mkdtempSync(join(tmpdir(), 'shiftcheck tls+'));
afterAll(() => bench.close().then(() => rmSync(folder, { recursive: true })));
afterEach(() => void vi.unstubAllEnvs());

async function savedAuthority(name: string) {
  const authority = await createAuthority('127.0.0.1', Date.now());
  writeFileSync(join(folder, name), authority.cert);
  return { authority, file: join(folder, name) };
}
const [right, wrong] = [await savedAuthority('right.crt'), await savedAuthority('wrong.crt')];

/** A server that takes connections only over TLS. */
async function startStrictServer() {
  const server = await bench.primary();
  const [{ hba_file: rules }] = await query(server.url, 'show hba_file');
  const { cert, key } = await issueCertificate(right.authority, '127.0.0.1', Date.now());
  const { uid, gid } = statSync(rules);
  for (const [name, text] of Object.entries({ 'server.crt': cert, 'server.key': key })) {
    writeFileSync(join(dirname(rules), name), text, { mode: 0o600 });
    chownSync(join(dirname(rules), name), uid, gid);
  }
  await withConnection(server.url, upgrade);
  await query(server.url, 'alter system set ssl = on');
  await server.crash();
  writeFileSync(rules, 'hostssl all all 127.0.0.1/32 trust\n');
  await server.start();
  return server.url;
}
const strict = await startStrictServer();

/** Whether the server's pool gets in, and whether a backup does. */
async function outcomes(url: string) {
  const tries = [
    withConnection(url, (db) => db.execute('select')),
    backUp(url, join(folder, 'backup.dump')),
  ];
  return (await Promise.allSettled(tries)).map(({ status }) => status === 'fulfilled');
}

const trusting = ({ file }: { file: string }) => `sslrootcert=${encodeURIComponent(file)}`;

test.each([
  ['nothing', true, '', {}],
  ['sslmode=require', true, '?sslmode=require', {}],
  ['sslmode=disable', false, '?sslmode=disable', {}],
  ['PGSSLMODE=disable', false, '', { PGSSLMODE: 'disable' }],
  ['verify-full and its CA', true, `?sslmode=verify-full&${trusting(right)}`, {}],
  ['verify-ca and another CA', false, `?sslmode=verify-ca&${trusting(wrong)}`, {}],
  ['its CA in PGSSLROOTCERT', true, '?sslmode=verify-full', { PGSSLROOTCERT: right.file }],
  ['another CA in PGSSLROOTCERT', false, '?sslmode=require', { PGSSLROOTCERT: wrong.file }],
])('given %s, getting into a server that demands TLS is %s', async (_, works, options, env) => {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(await outcomes(strict + options)).toEqual([works, works]);
});

test('a server with no TLS is used as it is, unless TLS is required', async () => {
  const plain = await freshDatabase();
  expect(await outcomes(plain)).toEqual([true, true]);
  expect(await outcomes(`${plain}?sslmode=require`)).toEqual([false, false]);
});

test("a list of hosts is kept, and the driver's own option binds PostgreSQL's programs too", () => {
  expect(withTlsSettings('postgres://u@a:1,b:2/d?ssl=true&options=-c%20jit%3Doff', {})).toBe(
    'postgres://u@a:1,b:2/d?options=-c%20jit%3Doff&sslmode=verify-full',
  );
});
