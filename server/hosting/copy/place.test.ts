import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { type Claim, claimPlace } from './place.ts';

let dir = '';
beforeEach(() => {
  dir = fs.mkdtempSync(join(tmpdir(), 'shiftcheck place-'));
});
afterEach(() => fs.rmSync(dir, { recursive: true }));

const claim = (more: Partial<Claim> = {}) =>
  claimPlace({ dir, installation: 'ours', mountPoint: null, mayBeginAgain: true, ...more });
const modeOf = (path: string) => fs.statSync(path).mode & 0o777;
const listing = () =>
  fs
    .readdirSync(dir, { recursive: true })
    .map((name) => [name, fs.statSync(join(dir, name)).ctimeMs]);

test("only the copy's owner can read it, and a shared folder stays as it was", async () => {
  fs.chmodSync(dir, 0o755);
  fs.writeFileSync(join(dir, 'payroll.xlsx'), '');
  const { root } = await claim();
  expect([modeOf(dir), modeOf(root)]).toEqual([0o755, 0o700]);
});

test("another installation's copy is left alone", async () => {
  await claim({ installation: 'theirs' });
  const before = listing();
  await expect(claim()).rejects.toMatchObject({
    kind: 'foreign',
    message: expect.stringContaining('shiftcheck restore'),
  });
  expect(listing()).toEqual(before);
});

test('so is a copy that has lost the name of its owner', async () => {
  fs.mkdirSync(join(dir, 'shiftcheck-copy/stream-1'), { recursive: true });
  await expect(claim()).rejects.toMatchObject({ kind: 'foreign' });
});

test('a second server of the same installation waits', async () => {
  await claim();
  await expect(claim()).rejects.toMatchObject({ kind: 'in_use' });
});

test('nothing is written where a disk is no longer mounted', async () => {
  await expect(claim({ dir: join(dir, 'copy'), mountPoint: dir })).rejects.toMatchObject({
    kind: 'gone',
  });
  expect(listing()).toEqual([]);
});
