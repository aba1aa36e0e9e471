import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { checkServerIdentity, connect } from 'node:tls';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { DAY_MS } from '../../../shared/time.ts';
import { connect as connectDatabase } from '../../platform/database.ts';
import { freshDatabase } from '../../testing/postgres.ts';
import { readCertificateFiles } from './certificate-files.ts';
import { openCertificates } from './certificates.ts';
import { createAuthority, issueCertificate } from './local-ca.ts';
import { terminateTls } from './terminate.ts';

const HOST = 'rounds.plant.test';
const { db, close } = connectDatabase(await freshDatabase());
const folder = mkdtempSync(join(tmpdir(), 'shiftcheck-tls-'));
const files = { cert: join(folder, 'cert.pem'), key: join(folder, 'key.pem') };
const logger = { info: vi.fn(), error: vi.fn() };
afterAll(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

function save({ cert, key }) {
  writeFileSync(files.cert, cert);
  writeFileSync(files.key, key);
}

/** Serves on loopback. Gives a function that shakes hands as if with `name`, for the certificate. */
async function serving(certificates, ca, name = HOST) {
  const tls = await terminateTls(certificates, (socket) => socket.end(), logger, 20);
  const server = createServer(tls.accept).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    tls.stop();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return async () => {
    const socket = connect({
      host: '127.0.0.1',
      port,
      ca,
      checkServerIdentity: (_, cert) => checkServerIdentity(name, cert),
    });
    await once(socket, 'secureConnect');
    const served = socket.getPeerX509Certificate().toString();
    socket.destroy();
    return served;
  };
}

test.each([
  [HOST, HOST, true],
  [HOST, 'plant.test', false],
  [HOST, 'other-rounds.plant.test', false],
  [HOST, '192.0.2.1', false],
  ['192.0.2.1', '192.0.2.1', true],
  ['192.0.2.1', '192.0.2.2', false],
  ['192.0.2.1', HOST, false],
])('the CA for %s can vouch for %s: %s', async (host, name, trusted) => {
  const authority = await createAuthority(host, Date.now());
  const issued = await issueCertificate(authority, name, Date.now());
  const shakeHands = await serving({ current: async () => issued }, authority.cert, name);
  if (trusted) expect(await shakeHands()).toBe(issued.cert);
  else await expect(shakeHands()).rejects.toThrow(/subtree violation/);
});

test('processes that start together share one CA, and renew long before the end', async () => {
  const open = () => openCertificates(db, { host: HOST, files: undefined });
  const [one, other] = await Promise.all([open(), open()]);
  expect(one.authority.fingerprint256).toBe(other.authority.fingerprint256);

  const startMs = Date.now();
  expect(await one.current(startMs)).toBe(await one.current(startMs + DAY_MS));
  for (const days of [0, 29, 31, 400, 4000, 3]) {
    const nowMs = startMs + days * DAY_MS;
    const served = new X509Certificate((await one.current(nowMs)).cert);
    const [fromMs, toMs] = [served.validFrom, served.validTo].map(Date.parse);
    expect(served.verify(other.authority.publicKey)).toBe(true);
    expect(served.keyUsage).toEqual(['1.3.6.1.5.5.7.3.1']);
    expect(fromMs).toBeLessThan(nowMs);
    expect(toMs).toBeGreaterThan(nowMs + 300 * DAY_MS);
    expect(toMs - fromMs).toBeLessThan(398 * DAY_MS);
  }
});

test("the site's own certificate is picked up when renewed, but not while half written", async () => {
  const authority = await createAuthority(HOST, Date.now());
  const [old, renewed] = await Promise.all(
    [0, 1].map(() => issueCertificate(authority, HOST, Date.now())),
  );
  save(old);
  const shakeHands = await serving(
    await openCertificates(db, { host: HOST, files }),
    authority.cert,
  );

  save({ cert: renewed.cert, key: old.key });
  await expect.poll(() => logger.error.mock.calls.length).toBeGreaterThan(0);
  expect(await shakeHands()).toBe(old.cert);
  save(renewed);
  await expect.poll(shakeHands).toBe(renewed.cert);
});

test('files that no tablet would accept are refused, with the cause', async () => {
  const authority = await createAuthority(HOST, Date.now());
  const { cert, key } = await issueCertificate(authority, HOST, Date.now());
  const read = (saved, host = HOST, nowMs = Date.now()) => {
    save(saved);
    return readCertificateFiles(files, host, nowMs);
  };
  await expect(read({ cert: key, key: cert })).rejects.toThrow('is not a PEM certificate');
  await expect(read({ cert, key: cert })).rejects.toThrow('is not a PEM key');
  await expect(read({ cert: authority.cert + cert, key })).rejects.toThrow(
    'is not the key of the first',
  );
  await expect(read({ cert, key }, 'other.test')).rejects.toThrow(`It has DNS:${HOST}.`);
  await expect(read({ cert, key }, HOST, Date.now() + 400 * DAY_MS)).rejects.toThrow('expired on');
  await expect(
    readCertificateFiles({ ...files, key: join(folder, 'none') }, HOST, 0),
  ).rejects.toThrow('Cannot read');
  const fromNotepad = `\uFEFF${(cert + authority.cert).replaceAll('\n', '\r\n')}`;
  await expect(read({ cert: fromNotepad, key })).resolves.toMatchObject({ key });
});
