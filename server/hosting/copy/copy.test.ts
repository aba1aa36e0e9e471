import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { CopyStatus } from '../../../shared/storage/status.ts';
import { connected } from '../backup/database.ts';
import { query } from '../cluster/testing/servers.ts';
import { type OpenDatabase, openDatabase } from '../database/open-database.ts';
import { readContents } from './contents.ts';
import { usableStreams } from './reach.ts';
import { withRecovered } from './recover.ts';
import { chooseSource } from './restore-copy.ts';
import { runCopy } from './run-copy.ts';
import { dropSlot } from './slot.ts';
import { testRestore } from './test-restore.ts';

const folder = fs.mkdtempSync(join(tmpdir(), 'shiftcheck copy-'));
const [dataDir, dir, scratchDir] = ['data', 'copy', 'scratch'].map((name) => join(folder, name));
const root = join(dir, 'shiftcheck-copy');
let database: OpenDatabase;
let beforeGapMs = 0;
let last: CopyStatus | null = null;

/** In two steps, since a page's first change goes into the WAL compressed. */
const note = (text: string) =>
  query(
    database.url,
    `insert into notes values (''); update notes set text = '${text}' where text = ''`,
  );

/** Runs the copy until it has everything, with `text` in its WAL and in no base backup. */
async function copyWith(text: string) {
  const { url, adminUrl } = database;
  const copy = runCopy({ url, adminUrl, dir, dataDir, installation: 'ours' }, last);
  const caughtUp = (nowMs = Date.now()) =>
    vi.waitUntil(() => copy.status().copiedAtMs > nowMs, { timeout: 90_000 });
  try {
    await caughtUp();
    await note(text);
    await caughtUp();
    // The reach is reported apart from the progress.
    const newest = usableStreams(await readContents(root)).length - 1;
    await vi.waitUntil(() => copy.status().gaps.length === newest, { timeout: 90_000 });
    last = copy.status();
    return last.copiedAtMs;
  } finally {
    await copy.stop();
  }
}

async function notesAt(atMs?: number) {
  const { stream } = await chooseSource(dir, atMs);
  const rows = await withRecovered({ stream, bases: stream.bases, scratchDir, atMs }, (url) =>
    query(url, 'select text from notes'),
  );
  return rows.map(({ text }) => text);
}

async function selfTest() {
  const stream = usableStreams(await readContents(root)).at(-1);
  return testRestore({ stream, dump: undefined, scratchDir, databaseBytes: 0 });
}

beforeAll(async () => {
  database = await openDatabase({ dataDir, databaseUrl: undefined });
  await query(database.url, 'create table notes (text text)');
  beforeGapMs = await copyWith('first');
  // As PostgreSQL does once a copy that is away has let too much WAL pile up.
  await connected(database.adminUrl, dropSlot);
  await note('in the gap');
  await copyWith('last words');
});
afterAll(async () => {
  await database.close();
  fs.rmSync(folder, { recursive: true });
});

test('after a gap in the WAL the copy begins again, and still reaches back before it', async () => {
  expect(await notesAt()).toEqual(['first', 'in the gap', 'last words']);
  expect(await notesAt(beforeGapMs)).toEqual(['first']);
  const [before, after] = usableStreams(await readContents(root));
  expect(last).toMatchObject({
    earliestMs: before.bases[0].atMs,
    gaps: [{ fromMs: before.progress.atMs, toMs: after.bases[0].atMs }],
    begunAgainAtMs: null,
  });
});

test('no file of it is open to other users', () => {
  const names = fs.readdirSync(dir, { recursive: true });
  expect(names.length).toBeGreaterThan(10);
  expect(['', ...names].filter((name) => fs.statSync(join(dir, name)).mode & 0o077)).toEqual([]);
});

test('one changed byte fails its test, and a restore says so and does not stop short in silence', async () => {
  expect(await selfTest()).toMatchObject({ outcome: 'restored' });
  const { path } = (await readContents(root)).streams[1].segments.at(-1);
  const wal = fs.readFileSync(path);
  wal[wal.indexOf('last words')] ^= 1;
  fs.writeFileSync(path, wal);

  expect(await selfTest()).toMatchObject({ outcome: 'failed' });
  await expect(notesAt()).rejects.toThrow(/is damaged after .* Restore it with --at/);
  expect(fs.existsSync(scratchDir)).toBe(false);
});

test('a copy that has lost its history says that it has begun again', async () => {
  fs.rmSync(dir, { recursive: true });
  const emptiedAtMs = Date.now();
  await copyWith('afresh');
  expect(last.gaps).toEqual([]);
  expect(last.begunAgainAtMs).toBeGreaterThan(emptiedAtMs);
});
