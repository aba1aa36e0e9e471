// The real rules over weeks of a site's life, on sparse files of the sizes that its copy would have.
import { mkdirSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { GB } from '../../../shared/storage/status.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { dumpBytesAtMost, dumpsIn, stampOf, totalBytes } from '../backup/dumps.ts';
import { fitBudget } from './budget.ts';
import { bytesOf, PROGRESS_FILE, readContents, SEGMENT_BYTES } from './contents.ts';
import { isBaseDue, isDumpDue, isTestDue } from './due.ts';
import { pruneUnusedWal } from './prune.ts';
import { sourceAt } from './reach.ts';

const START_MS = Date.UTC(2040, 0, 1);

function sparse(path: string, bytes: number) {
  writeFileSync(path, '');
  truncateSync(path, Math.round(bytes));
}

/** `packed` is the share of the database's size that a base backup or a dump takes. */
async function* days({ databaseBytes, packed, walBytes, diskBytes = Infinity }) {
  const root = mkdtempSync(join(tmpdir(), 'shiftcheck-budget-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [dir, localDir] = [join(root, 'stream-1'), join(root, 'backups')];
  mkdirSync(join(dir, 'wal'), { recursive: true });
  mkdirSync(localDir);
  sparse(join(localDir, 'daily-2039-12-31.dump'), packed * databaseBytes);
  const roomLeft = async () => diskBytes - bytesOf(await readContents(root));

  for (let day = 0; day < 16; day++) {
    const nowMs = START_MS + day * DAY_MS;
    const makeRoom = (neededBytes: number) =>
      fitBudget({ root, localDir, databaseBytes, roomLeft, neededBytes, nowMs });
    const segment = `0000000100000000${day.toString(16).toUpperCase().padStart(8, '0')}.gz`;
    sparse(join(dir, 'wal', segment), walBytes);
    const progress = { major: 15, clusterBytes: 0, atMs: nowMs, lsn: day * SEGMENT_BYTES + 1 };
    writeFileSync(join(dir, PROGRESS_FILE), JSON.stringify(progress));

    const before = await readContents(root);
    if (isBaseDue(before, before.streams[0], databaseBytes, nowMs)) {
      await makeRoom(databaseBytes);
      sparse(join(dir, `base-${stampOf(nowMs)}-${day}.tar.gz`), packed * databaseBytes);
    }
    if (isDumpDue(before, nowMs)) {
      await makeRoom(dumpBytesAtMost(databaseBytes));
      sparse(join(root, `daily-${stampOf(nowMs)}.dump`), packed * databaseBytes);
    }
    await makeRoom(0);
    await pruneUnusedWal((await readContents(root)).streams, dir);

    const contents = await readContents(root);
    expect(bytesOf(contents) + totalBytes(await dumpsIn(localDir))).toBeLessThanOrEqual(
      4 * databaseBytes + GB,
    );
    expect(contents.dumps.at(-1)?.atMs).toBe(nowMs);
    expect(sourceAt(contents, nowMs, nowMs)).toHaveProperty('stream');
    yield { day, nowMs, contents };
  }
}

test.each([
  ['a new site', { databaseBytes: 20e6, packed: 0.3, walBytes: 10e6 }],
  ['years of answers and photos', { databaseBytes: 20 * GB, packed: 0.85, walBytes: 30e6 }],
  ['nothing but photos', { databaseBytes: 50 * GB, packed: 1.15, walBytes: GB }],
])('%s: the budget holds, with seven days and a daily dump', async (_, site) => {
  for await (const { day, nowMs, contents } of days(site)) {
    const backMs = nowMs - Math.min(day, 7) * DAY_MS;
    expect(sourceAt(contents, backMs, nowMs)).toHaveProperty('stream');
    expect(contents.streams[0].bases.length).toBeLessThanOrEqual(2);
  }
});

test.each([
  ['more WAL than the budget', { databaseBytes: GB, packed: 0.85, walBytes: GB }],
  ['a small disk', { databaseBytes: GB, packed: 0.85, walBytes: 30e6, diskBytes: 3.3 * GB }],
])('with %s, the copy reaches less far back and stays whole', async (_, site) => {
  let shortDays = 0;
  for await (const { day, nowMs, contents } of days(site)) {
    expect(bytesOf(contents)).toBeLessThanOrEqual(site.diskBytes ?? Infinity);
    if (day > 7 && contents.streams[0].bases[0].atMs > nowMs - 7 * DAY_MS) shortDays++;
  }
  expect(shortDays).toBeGreaterThan(0);
});

test('a copy is tested weekly, and the day after a failure', () => {
  const isDue = (outcome: string, afterDays: number) =>
    isTestDue({ test: { outcome, atMs: START_MS } }, START_MS + afterDays * DAY_MS);
  expect([isDue('restored', 6.9), isDue('restored', 7)]).toEqual([false, true]);
  expect([isDue('failed', 0.9), isDue('failed', 1)]).toEqual([false, true]);
});
