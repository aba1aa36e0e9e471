import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import postgres from 'postgres';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { UserError } from '../../platform/user-error.ts';
import { tryLock } from './file-lock.ts';
import { folderIn, readPidFile } from './folder.ts';
import { attachCluster, openCluster } from './private-cluster.ts';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 60_000 });
const patiently = { timeout: 60_000, interval: 20 };

// Only its owner may enter a folder from mkdtemp.
const parent = fs.mkdtempSync(join(tmpdir(), 'shiftcheck-cluster-'));
const dataDir = join(parent, "plant's data 机房");
const folder = folderIn(dataDir);
afterAll(() => fs.rmSync(parent, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

async function query(url, text) {
  const sql = postgres(url, { max: 1 });
  try {
    return [...(await sql.unsafe(text))];
  } finally {
    await sql.end({ timeout: 0 });
  }
}

async function open(opener = openCluster, dir = dataDir) {
  const cluster = await opener(dir);
  onTestFinished(cluster.stop);
  return cluster;
}

function hold(...args) {
  const script = join(import.meta.dirname, 'testing/holder.ts');
  const child = spawn(process.execPath, ['--import', 'tsx', script, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  return { child, kill, url: once(createInterface(child.stdout), 'line').then(([line]) => line) };
}

async function expectRefusal(attempt, message) {
  await expect(attempt).rejects.toThrow(UserError);
  await expect(attempt).rejects.toThrow(message);
}

const expectKept = async (url) =>
  expect(await query(url, 'select * from kept')).toEqual([{ note: '备用电源' }]);

describe('one data folder through its life', () => {
  test('starts after a crash in mid-initdb, private and durable', async () => {
    const holder = hold(dataDir);
    const started = join(dataDir, 'postgres.new/cluster/PG_VERSION');
    await vi.waitUntil(() => fs.existsSync(started) || fs.existsSync(folder.clusterDir), patiently);
    await holder.kill();

    const { url } = await open();
    const [settings] = await query(
      url,
      `select current_database() as database, current_setting('fsync') as fsync,
         current_setting('listen_addresses') as listen, rolcreatedb, rolsuper
       from pg_roles where rolname = current_user`,
    );
    expect(settings).toEqual({
      database: 'shiftcheck',
      fsync: 'on',
      listen: '127.0.0.1',
      rolcreatedb: true,
      rolsuper: false,
    });
    expect(fs.statSync(join(folder.clusterDir, 'shiftcheck-password')).mode & 0o777).toBe(0o600);
    await expect(query(url.replace(/:\w+@/, ':wrong@'), 'select 1')).rejects.toThrow(/password/);
    await query(url, `create table kept as select '备用电源' as note`);
  });

  test('a second open is refused, while attach joins and leaves it running', async () => {
    const { url } = await open();
    await expectRefusal(openCluster(dataDir), /Another ShiftCheck process is using/);
    const joined = await attachCluster(dataDir);
    expect(joined.url).toBe(url);
    await joined.stop();
    await expectKept(url);
  });

  test('attach runs a cluster that nobody holds, and stops it', async () => {
    const cluster = await open(attachCluster);
    await expectKept(cluster.url);
    await cluster.stop();
    expect(readPidFile(folder)).toBeUndefined();
  });

  test('a killed postmaster comes back at the same address', async () => {
    const { url } = await open();
    const { pid } = readPidFile(folder);
    process.kill(pid, 'SIGKILL');
    await vi.waitUntil(
      () => readPidFile(folder)?.ready && readPidFile(folder).pid !== pid,
      patiently,
    );
    await expectKept(url);
  });

  test('killing Node leaves no postmaster behind', async () => {
    const holder = hold(dataDir);
    await expectKept(await holder.url);
    await holder.kill();
    await expect.poll(() => readPidFile(folder), patiently).toBeUndefined();
  });

  test('starts straight after Node is killed', async () => {
    const holder = hold(dataDir);
    await holder.url;
    await holder.kill();
    await expectKept((await open()).url);
  });

  test("starts after both are killed, though the postmaster's id is now another's", async () => {
    const holder = hold(dataDir);
    await holder.url;
    holder.child.kill('SIGSTOP');
    process.kill(readPidFile(folder).pid, 'SIGKILL');
    await holder.kill();
    await vi.waitUntil(() => {
      const fd = tryLock(folder.programsLock);
      if (fd !== undefined) fs.closeSync(fd);
      return fd !== undefined;
    }, patiently);

    const { uid, gid } = fs.statSync(folder.clusterDir);
    const bystander = spawn('sleep', ['120'], { uid, gid, cwd: '/' });
    onTestFinished(() => void bystander.kill());
    const pidFile = join(folder.clusterDir, 'postmaster.pid');
    fs.writeFileSync(pidFile, fs.readFileSync(pidFile, 'utf8').replace(/^\d+/, bystander.pid));

    await expectKept((await open()).url);
    expect(bystander.signalCode).toBeNull();
  });
});

test('an ordinary user can run a cluster', async () => {
  const dir = fs.mkdtempSync(join(tmpdir(), 'shiftcheck-user-'));
  onTestFinished(() => fs.rmSync(dir, { recursive: true }));
  const asRoot = process.getuid() === 0;
  if (asRoot) fs.chownSync(dir, 65534, 65534);
  const holder = asRoot ? hold(dir, '65534') : hold(dir);
  expect(await query(await holder.url, 'select 1 as one')).toEqual([{ one: 1 }]);
  await holder.kill();
  await expect.poll(() => readPidFile(folderIn(dir)), patiently).toBeUndefined();
});

describe('refusals', () => {
  function folderWith(name, text) {
    const dir = fs.mkdtempSync(join(parent, 'bad-'));
    fs.mkdirSync(join(dir, 'postgres'));
    fs.writeFileSync(join(dir, 'postgres', name), text);
    return dir;
  }

  test('attach makes nothing where there is no cluster', async () => {
    await expectRefusal(attachCluster(join(parent, 'typo')), /holds no ShiftCheck data/);
    expect(fs.existsSync(join(parent, 'typo'))).toBe(false);
  });

  test('a cluster of a version that is not installed', () =>
    expectRefusal(openCluster(folderWith('PG_VERSION', '99\n')), /PostgreSQL 99, .* not found/));

  test("somebody's files where the cluster would go", () =>
    expectRefusal(openCluster(folderWith('notes.txt', 'mine')), /is not a PostgreSQL cluster/));

  test('a file where the data folder would go', () =>
    expectRefusal(openCluster(join(folderWith('a', ''), 'postgres/a')), /Cannot use the data/));

  test('no programs where the setting points', async () => {
    vi.stubEnv('SHIFTCHECK_PG_BIN', parent);
    await expectRefusal(openCluster(join(parent, 'new')), /15 or newer .* SHIFTCHECK_PG_BIN/);
  });
});
