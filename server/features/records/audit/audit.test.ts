import { execSync } from 'node:child_process';
import { createPublicKey, generateKeyPairSync, type KeyObject, randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'drizzle-orm';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { afterAll, expect, test } from 'vitest';
import { sendPhoto } from '../../../../shared/photos/api.ts';
import {
  exportAudit,
  exportAuditKey,
  getAuditKey,
  getCompliance,
  listTrail,
} from '../../../../shared/records/api.ts';
import { dateAt } from '../../../../shared/schedules/recurrence.ts';
import { DAY_MS } from '../../../../shared/time.ts';
import { found } from '../../../core/api/route.ts';
import { SYSTEM, writeSite } from '../../../core/log/write-site.ts';
import { sha256Sync } from '../../../platform/secrets.ts';
import { newConfirm, newRound } from '../../../testing/client.ts';
import { testServer } from '../../../testing/server.ts';
import { bufferOf, csvRows, sampleSite } from '../testing/files.ts';
import { hashManifest, type Manifest, UNSIGNED_FORMAT } from './manifest.ts';
import { readKey } from './read-key.ts';
import { SIGNATURE, SUMS, signSums, sumsOf } from './signature.ts';
import { MAX_NAMED_FAULTS, verifyFile } from './verify-file.ts';

const server = await testServer();
const { console: api, period } = await sampleSite(server);
const zip = await bufferOf(api.call(exportAudit, { query: period }));
const files = unzipSync(zip);
const LOG = 'log/0000000001.jsonl';
const UP_TO_TOMORROW = { from: period.from, to: dateAt(Date.now() + DAY_MS, 'UTC').toString() };
const textOf = (name: string) => strFromU8(found(files[name]));

const folder = await mkdtemp(join(tmpdir(), 'shiftcheck-audit-'));
afterAll(() => rm(folder, { recursive: true }));
const keyPath = join(folder, 'audit-key.pem');
await writeFile(keyPath, await bufferOf(api.call(exportAuditKey)));
const keptKey = await readKey(keyPath);

async function verify(bytes: Uint8Array, key?: KeyObject) {
  await writeFile(join(folder, 'audit.zip'), bytes);
  return verifyFile(join(folder, 'audit.zip'), key);
}

/** By name. Undefined takes a file away. */
type Changes = Record<string, string | Uint8Array | undefined>;

function zipWith(changes: Changes) {
  const changed = { ...files };
  for (const [name, content] of Object.entries(changes)) {
    if (content === undefined) delete changed[name];
    else changed[name] = Buffer.from(content);
  }
  return zipSync(changed, { level: 0 });
}

async function faultsWith(changes: Changes, key?: KeyObject) {
  return (await verify(zipWith(changes), key)).faults;
}

/** A changed file, with every hash worked out again as a forger would. */
function rehashed(name: string, text: string, more: Partial<Manifest> = {}) {
  const manifest: Manifest = { ...JSON.parse(textOf('manifest.json')), ...more };
  found(manifest.files.find((file) => file.name === name)).sha256 = sha256Sync(text);
  const json = JSON.stringify({ ...manifest, sha256: hashManifest(manifest) });
  const sums = sumsOf([...manifest.files, { name: 'manifest.json', sha256: sha256Sync(json) }]);
  return { [name]: text, 'manifest.json': json, [SUMS]: sums };
}

test('the compliance report counts each window once, on screen and in its workbook', async () => {
  const { total, checklists, shortfalls } = await api.call(getCompliance, { query: period });
  expect(total).toMatchObject({
    late: 1,
    incomplete: 1,
    missed: 1,
    skipped: 1,
    done: total.due - 4,
  });
  expect(checklists.map(({ tally }) => tally.due - tally.done)).toEqual([0, 4, 0]);
  expect(checklists.reduce((sum, { tally }) => sum + tally.due, 0)).toBe(total.due);
  expect(shortfalls.map(({ result }) => result)).toEqual([
    'late',
    'missed',
    'incomplete',
    'skipped',
  ]);

  const workbook = Buffer.from(found(files['compliance.xlsx']));
  expect((await readSheet(workbook)).at(-1)?.slice(1, 7)).toEqual([
    total.due,
    total.done,
    1,
    1,
    1,
    1,
  ]);
  const windows = (await readSheet(workbook, 'Rounds'))
    .slice(1)
    .map((row) => `${row[0]} ${row[2]}`);
  expect(new Set(windows).size).toBe(total.due + total.pending);
});

test("S10 a download verifies, and ends in the hash of the server's own log", async () => {
  const { manifest, faults } = await verify(zip, keptKey);
  const [head] = (await api.call(listTrail)).items;
  expect(faults).toEqual([]);
  expect(manifest.through).toEqual({ seq: head?.seq, hash: head?.hash });
  expect(manifest.files.map(({ name }) => name)).toEqual([
    'compliance.xlsx',
    'log-sheets/1-Boiler-house-sample.xlsx',
    'log-sheets/2-Chiller-plant-sample.xlsx',
    'log-sheets/3-Feed-pumps-sample.xlsx',
    ...['answers.csv', 'doubts.csv', 'logbook.csv', LOG, 'README.txt'],
  ]);
  expect(csvRows(found(files['doubts.csv'])).map((row) => row.Doubt)).toEqual([
    'Corrected after the round was finished',
    ...['Received late', 'Without PIN', 'Open conflicts'],
  ]);
});

test('S10 a changed, missing or added file is named', async () => {
  const answers = textOf('answers.csv').replace('8.9', '8.4');
  expect(
    await faultsWith({ 'answers.csv': answers, 'doubts.csv': undefined, 'more.txt': '' }),
  ).toEqual([
    ...['answers.csv has been altered.', 'doubts.csv is missing.', 'more.txt has been added.'],
  ]);
  const manifest = textOf('manifest.json').replace(period.from, '2001-01-01');
  expect(await faultsWith({ 'manifest.json': manifest })).toEqual([
    'manifest.json does not match SHA256SUMS.',
    'manifest.json has been altered.',
  ]);
});

test('S10 a changed or missing event is named, though the manifest was made to match', async () => {
  const lines = textOf(LOG).trimEnd().split('\n');
  const withLog = (changed: string[]) => faultsWith(rehashed(LOG, changed.join('\n')));
  const index = lines.findIndex((line) => line.includes(':8.9}'));
  expect(await withLog(lines.with(index, found(lines[index]).replace(':8.9}', ':8.4}')))).toEqual([
    `Event ${index + 1} holds a request that has been altered.`,
  ]);
  expect(await withLog(lines.toSpliced(9, 1))).toEqual(['Event 10 is missing.']);
  expect(await withLog(lines.slice(0, -1))).toEqual([`Event ${lines.length} is missing.`]);

  const renamed = lines.map((line) => line.replace('"actorName":"', '$&x'));
  const { faults, unnamed } = await verify(zipWith(rehashed(LOG, renamed.join('\n'))));
  expect([faults.length, unnamed]).toEqual([MAX_NAMED_FAULTS, lines.length - MAX_NAMED_FAULTS]);
});

const FORGED_ANSWERS = textOf('answers.csv').replace('8.9', '8.4');
const NOT_THIS_KEY = expect.stringContaining('not signed with this key');

test('S10 a download that was rewritten whole passes by itself, and fails by the kept key', async () => {
  const forged = rehashed('answers.csv', FORGED_ANSWERS);
  const { privateKey } = generateKeyPairSync('ed25519');
  const resigned = { ...forged, [SIGNATURE]: signSums(forged[SUMS], privateKey) };
  expect(await faultsWith(resigned)).toEqual([]);
  expect(await faultsWith(resigned, keptKey)).toEqual([NOT_THIS_KEY]);
  expect(await faultsWith(forged, keptKey)).toEqual([NOT_THIS_KEY]);
  expect(await faultsWith({ ...forged, [SUMS]: textOf(SUMS) }, keptKey)).toEqual([
    'answers.csv does not match SHA256SUMS.',
    'manifest.json does not match SHA256SUMS.',
  ]);
});

test('S10 a signature cannot be taken off, nor the download passed off as one of 0.1.0', async () => {
  expect(await faultsWith({ [SIGNATURE]: undefined })).toEqual([
    'SHA256SUMS.sig is missing, so the download is not signed.',
  ]);
  expect(await faultsWith({ [SIGNATURE]: '' }, keptKey)).toEqual([NOT_THIS_KEY]);
  const forged = rehashed('answers.csv', FORGED_ANSWERS, { format: UNSIGNED_FORMAT });
  expect(
    await faultsWith({ ...forged, [SUMS]: undefined, [SIGNATURE]: undefined }, keptKey),
  ).toEqual(['It is not signed, so no key can vouch for it.']);
});

test('S10 lines that are added past the length that a file claims are noticed', async () => {
  const answers = found(files['answers.csv']);
  const longer = Buffer.from(
    zipSync({ ...files, 'answers.csv': Buffer.concat([answers, Buffer.from('Forged\n')]) }),
  );
  // In a zip's directory, a file's length is 22 bytes before its name.
  longer.writeUInt32LE(answers.length, longer.lastIndexOf('answers.csv') - 22);
  expect((await verify(longer, keptKey)).faults).toEqual(['answers.csv has been altered.']);
});

test("S10 a site has a key of its own, which another's download does not fit", async () => {
  const { publicKey } = await (await server.plant()).console.call(getAuditKey);
  expect((await verify(zip, createPublicKey(publicKey))).faults).toEqual([NOT_THIS_KEY]);
});

test("S10 the manual's OpenSSL commands pass a download, and no changed or added file", async () => {
  const manual = await readFile(join(import.meta.dirname, '../../../../docs/records.md'), 'utf8');
  const commands = found(/```sh\n(unzip [^`]+)```/.exec(manual)?.[1]);
  async function run(bytes: Uint8Array, key: Uint8Array) {
    const cwd = await mkdtemp(join(folder, 'auditor-'));
    await writeFile(join(cwd, 'audit.zip'), bytes);
    await writeFile(join(cwd, 'audit-key.pem'), key);
    const env = { ...process.env, LC_ALL: 'C.UTF-8' };
    return execSync(`set -e\n${commands}`, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  }

  const { a, console, enrol, publish } = await server.plant();
  const check = { id: randomUUID(), kind: 'status' as const, label: 'Fan' };
  const sections = [{ id: randomUUID(), title: 'Roof', checks: [check] }];
  const round = newRound(await publish({ title: '锅炉房 Revisión', sections }));
  await (await enrol()).sync(newConfirm(a.id, round, check.id, { value: { status: 'ok' } }));
  const notInAscii = await bufferOf(console.call(exportAudit, { query: UP_TO_TOMORROW }));
  expect(Object.keys(unzipSync(notInAscii))).toContain('log-sheets/1-锅炉房-Revisión.xlsx');
  expect(await run(notInAscii, await bufferOf(console.call(exportAuditKey)))).toContain(
    (await console.call(getAuditKey)).fingerprint,
  );

  const key = await readFile(keyPath);
  expect(await run(zipWith({}), key)).toContain('Verified Successfully');
  for (const changes of [
    { 'answers.csv': FORGED_ANSWERS },
    { 'log/more.txt': '' },
    rehashed('answers.csv', FORGED_ANSWERS),
  ]) {
    await expect(run(zipWith(changes), key)).rejects.toThrow('Command failed');
  }
});

test('a key is read as editors save it, and any other file is refused', async () => {
  async function read(content: string | Uint8Array) {
    await writeFile(join(folder, 'other.pem'), content);
    return readKey(join(folder, 'other.pem'));
  }
  const pem = await readFile(keyPath, 'utf8');
  expect((await read(`\ufeff${pem.replaceAll('\n', '\r\n')}`)).equals(keptKey)).toBe(true);
  const otherKind = generateKeyPairSync('x25519').publicKey.export({ type: 'spki', format: 'pem' });
  for (const content of ['', pem.slice(0, 60), zip, otherKind]) {
    await expect(read(content)).rejects.toThrow("is not a site's key");
  }
  await expect(readKey(folder)).rejects.toThrow('Cannot read');
});

test('S10 if asked, a download has just the photos that its events name, and a swapped one is named', async () => {
  const { a, checklist, checkIds, console, enrol, site } = await server.plant();
  const tablet = await enrol();
  const [sent, unsent, unnamed] = [1, 2, 3].map((n) => Buffer.of(0xff, 0xd8, 0xff, n));
  const photos = [sent, unsent].map(sha256Sync);
  await tablet.sync(newConfirm(a.id, newRound(checklist), checkIds[0], { value: null, photos }));
  for (const body of [sent, unnamed])
    await tablet.call(sendPhoto, { params: { sha256: sha256Sync(body) }, body });

  const key = createPublicKey((await console.call(getAuditKey)).publicKey);
  async function download(query: object) {
    const bytes = await bufferOf(
      console.call(exportAudit, { query: { ...UP_TO_TOMORROW, ...query } }),
    );
    const { manifest, faults } = await verify(bytes, key);
    return { faults, photos: manifest.files.filter(({ name }) => name.endsWith('.jpg')) };
  }
  const name = `photos/${photos[0]}.jpg`;
  expect(await download({})).toEqual({ faults: [], photos: [] });
  expect(await download({ photos: 'all' })).toEqual({
    faults: [],
    photos: [{ name, sha256: photos[0] }],
  });

  await server.deps.db.execute(sql`update photos set jpeg = ${unnamed} where site_id = ${site.id}`);
  expect((await download({ photos: 'all' })).faults).toEqual([
    `${name} is not the photo that the log names.`,
  ]);
});

/** Sets the flags of every file in a zip's directory, where they are 8 bytes into its record. */
function withFlags(bytes: Uint8Array, flags: number): Buffer {
  const changed = Buffer.from(bytes);
  const directoryAt = changed.readUInt32LE(changed.length - 6);
  for (const { index } of changed.toString('latin1', directoryAt).matchAll(/PK\cA\cB/g)) {
    changed.writeUInt16LE(flags, directoryAt + index + 8);
  }
  return changed;
}

test('a name is read as UTF-8, though the program that packed it again did not mark it so', async () => {
  const { faults } = await verify(withFlags(zipWith({ '锅炉房.txt': '' }), 0));
  expect(faults).toEqual(['锅炉房.txt has been added.']);
});

test('a file that is no audit download is refused with its cause', async () => {
  await expect(verify(zip.subarray(0, -100))).rejects.toThrow('cut short');
  await expect(verify(strToU8('a,b'))).rejects.toThrow('no zip file');
  await expect(verify(found(files['compliance.xlsx']))).rejects.toThrow('no manifest.json');
  await expect(faultsWith({ 'manifest.json': '{}' })).rejects.toThrow('damaged');
  await expect(verify(zipSync({ audit: files }))).rejects.toThrow('its files are in a folder');
  await expect(verify(withFlags(zip, 1))).rejects.toThrow('with a password');
  await expect(verifyFile(folder)).rejects.toThrow('it is a folder');
  await expect(verifyFile(join(folder, 'absent.zip'))).rejects.toThrow('Cannot read');
});

test("a day's download starts in mid-log, reaches its late work, and doubts haste and a restore", async () => {
  const walkedAtMs = Date.now() - 3 * DAY_MS;
  server.clock.nowMs = walkedAtMs - 2 * DAY_MS;
  const plant = await server.plant();
  const tablet = await plant.enrol();
  const checks = [1, 2, 3, 4, 5].map((n) => ({
    id: randomUUID(),
    kind: 'status' as const,
    label: `Fan ${n}`,
  }));
  const round = newRound(
    await plant.publish({
      title: 'Fans',
      allowBulk: true,
      sections: [{ id: randomUUID(), title: 'Roof', checks }],
    }),
  );
  server.clock.nowMs = undefined;
  const { receipts } = await tablet.sync(
    ...checks.map(({ id }) => ({
      ...newConfirm(plant.a.id, round, id, { value: { status: 'ok' }, bulk: true }),
      createdAtMs: walkedAtMs,
    })),
  );
  await writeSite(server.deps, plant.site.id, SYSTEM, async ({ append }) =>
    append({ type: 'site.restored', data: { backupAtMs: walkedAtMs, loss: null } }),
  );

  const day = dateAt(walkedAtMs, 'UTC').toString();
  const bytes = await bufferOf(plant.console.call(exportAudit, { query: { from: day, to: day } }));
  expect(await verify(bytes)).toMatchObject({
    faults: [],
    manifest: {
      after: { seq: found(receipts[0]).seq - 1 },
      through: { seq: receipts.at(-1)?.seq },
    },
  });
  expect(csvRows(found(unzipSync(bytes)['doubts.csv'])).map((row) => row.Doubt)).toEqual([
    ...['Restored from a backup', 'Very short round', 'Received late', 'Marked in bulk'],
  ]);
});

test('doubts.csv says what a restore lost, and where its log parts from the one that it replaced', async () => {
  const { site, console } = await server.plant();
  const backupAtMs = Date.UTC(2026, 0, 5, 4, 26, 24);
  const loss = { tabletRequests: 0, consoleChanges: 0, toRedo: [] };
  const ended = (lastSeq: number) => ({ sharedSeq: 3, lastSeq, lastHash: 'abc123' });
  await writeSite(server.deps, site.id, SYSTEM, async ({ append }) => {
    append({ type: 'site.restored', data: { backupAtMs, loss, replacedLog: ended(1009) } });
    append({ type: 'site.restored', data: { backupAtMs, loss, replacedLog: ended(3) } });
    append({ type: 'site.restored', data: { backupAtMs, loss: null } });
  });
  const query = { ...UP_TO_TOMORROW, from: dateAt(Date.now() - DAY_MS, 'UTC').toString() };
  const bytes = await bufferOf(console.call(exportAudit, { query }));
  const rows = csvRows(found(unzipSync(bytes)['doubts.csv']));
  const back = 'Back to 2026-01-05 04:26:24';
  expect(rows.map((row) => row.About)).toEqual([
    `${back} · Console changes lost: 0 · Events after 3 have other hashes than in the log that was replaced, which ended at event 1009 with hash abc123`,
    `${back} · Console changes lost: 0`,
    `${back} · Any console changes made after that were lost · The log that was replaced is not known. From event ${rows[2]?.Event} on, an earlier download may have other hashes`,
  ]);
});
