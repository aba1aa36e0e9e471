import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { faultOf } from './fault.ts';
import { type Claim, claimPlace } from './place.ts';

let dir = '';
beforeEach(() => {
  dir = fs.mkdtempSync(join(tmpdir(), 'shiftcheck place-'));
});
afterEach(() => fs.rmSync(dir, { recursive: true }));

const claim = (more: Partial<Claim> = {}) =>
  claimPlace({
    dir,
    dataDir: '/srv/data',
    installation: 'ours',
    mountPoint: null,
    mayBeginAgain: true,
    ...more,
  });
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
    message: expect.stringContaining(`shiftcheck restore "${dir}" --data /srv/data`),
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

test('the last folder of the path is made, and never a parent', async () => {
  await expect(claim({ dir: join(dir, 'bakup/copy') })).rejects.toMatchObject({
    kind: 'gone',
    message: expect.stringContaining(`There is no folder ${join(dir, 'bakup')}.`),
  });
  expect(listing()).toEqual([]);
  expect(modeOf((await claim({ dir: join(dir, 'copy') })).root)).toBe(0o700);
});

test("a file in the folder's place is a fault that the console has words for", async () => {
  fs.writeFileSync(join(dir, 'file'), '');
  for (const path of ['file', 'file/copy']) {
    expect(await claim({ dir: join(dir, path) }).catch(faultOf)).toMatchObject({
      kind: 'not_folder',
    });
  }
});
