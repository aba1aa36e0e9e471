import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { UserError } from '../../platform/user-error.ts';
import { type Cluster, openCluster } from '../cluster/private-cluster.ts';
import { findInstallations, programPath } from '../cluster/programs.ts';
import { backUpBeforeMigration, backUpIfDue } from './automatic.ts';
import { backUp } from './back-up.ts';
import { appendChecksum } from './checksum.ts';
import { runPgDump, splitPassword } from './client-program.ts';
import { connected, urlFor } from './database.ts';
import { restore } from './restore.ts';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

const SCHEMA = `
  create schema drizzle;
  create table drizzle.__drizzle_migrations (id int);
  create table sites (name text);
  create table log (event text);
  insert into log values ('昨天');`;

const dir = fs.mkdtempSync(join(tmpdir(), 'shiftcheck backup-'));
const yesterday = join(dir, 'yesterday.dump');
let cluster: Cluster;
let databaseCount = 0;

const run = (url, text) => connected(url, async (sql) => [...(await sql.unsafe(text))]);
const events = async (url) => (await run(url, 'select * from log')).map(({ event }) => event);
const databases = () => run(cluster.url, 'select oid, datname from pg_database order by oid');
const accept = async () => {};

async function newDatabase(schema = `${SCHEMA} insert into log values ('today')`) {
  const name = `plant_${++databaseCount}`;
  await run(cluster.url, `create database ${name}`);
  await run(urlFor(cluster.url, name), schema);
  return urlFor(cluster.url, name);
}

async function expectRefusal(attempt, message) {
  const before = await databases();
  const error = await attempt().catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toMatch(message);
  expect(await databases()).toEqual(before);
}

beforeAll(async () => {
  cluster = await openCluster(join(dir, 'data'));
  await run(cluster.url, SCHEMA);
  await backUp(cluster.url, yesterday);
});
afterAll(async () => {
  await cluster.stop();
  fs.rmSync(dir, { recursive: true });
});

describe('backUp', () => {
  test('writes a private file that pg_restore reads by itself', () => {
    expect(fs.statSync(yesterday).mode & 0o777).toBe(0o600);
    const pgRestore = programPath(findInstallations('pg_restore')[0].binDir, 'pg_restore');
    expect(execFileSync(pgRestore, ['--file=-', yesterday]).toString()).toContain('昨天');
  });

  test('takes what is committed while a writer is at work', async () => {
    const url = await newDatabase();
    const file = join(dir, 'busy.dump');
    await connected(url, (sql) =>
      sql.begin(async (writer) => {
        await writer`insert into log values ('uncommitted')`;
        await backUp(url, file);
      }),
    );
    await restore(url, file, accept);
    expect(await events(url)).toEqual(['昨天', 'today']);
  });

  test('a failed dump keeps the earlier file and leaves no other', async () => {
    const url = await newDatabase(`${SCHEMA} revoke select on log from shiftcheck`);
    const [bytes, names] = [fs.readFileSync(yesterday), fs.readdirSync(dir)];
    await expectRefusal(() => backUp(url, yesterday), /pg_dump failed.*permission denied/);
    expect([fs.readFileSync(yesterday), fs.readdirSync(dir)]).toEqual([bytes, names]);
  });

  test("clears what a killed backup to the same file left, and no other's", async () => {
    const folder = fs.mkdtempSync(join(dir, 'killed-'));
    for (const name of ['a', 'b'])
      fs.writeFileSync(join(folder, `${name}.dump.0a1b2c3d.partial`), '');
    await backUp(cluster.url, join(folder, 'a.dump'));
    expect(fs.readdirSync(folder)).toEqual(['a.dump', 'b.dump.0a1b2c3d.partial']);
  });

  test('refuses a folder, a missing folder and a database that is not ours', async () => {
    await expectRefusal(() => backUp(cluster.url, dir), /is not a file/);
    await expectRefusal(() => backUp(cluster.url, join(dir, 'no/a.dump')), /Cannot write/);
    await expectRefusal(() => backUp(urlFor(cluster.url, 'postgres'), yesterday), /no ShiftCheck/);
  });

  test('writes over an earlier backup or an empty file, and no other', async () => {
    const file = join(dir, 'typed.xlsx');
    fs.writeFileSync(file, 'PK');
    await expectRefusal(() => backUp(cluster.url, file), /exists and is not a backup/);
    expect(fs.readFileSync(file, 'utf8')).toBe('PK');
    fs.writeFileSync(file, '');
    await backUp(cluster.url, file);
    await backUp(cluster.url, file);
  });

  test.each([
    'postgres://me:p%40ss@localhost/plant?sslmode=require&prepare=false',
    'postgres://me@localhost/plant?password=p%40ss&sslmode=require',
  ])('keeps the password of %s off the command line', (url) => {
    const address = 'postgres://me@localhost/plant?sslmode=require';
    expect(splitPassword(url)).toEqual({ address, password: 'p@ss' });
  });
});

describe('restore', () => {
  test('swaps in the prepared copy and keeps what it replaces', async () => {
    const url = await newDatabase();
    await run(url, 'create table newer ()');
    const { keptAs } = await restore(url, yesterday, async (restoredUrl, replacedUrl) => {
      expect(await events(replacedUrl)).toEqual(['昨天', 'today']);
      await run(restoredUrl, `insert into log values ('carried over')`);
    });
    expect(await events(url)).toEqual(['昨天', 'carried over']);
    expect(await run(url, `select to_regclass('newer') as newer`)).toEqual([{ newer: null }]);
    expect(await events(urlFor(url, keptAs))).toEqual(['昨天', 'today']);
  });

  test.each([
    ['missing', async () => urlFor(cluster.url, 'New-Plant')],
    ['empty', () => newDatabase('select')],
    ['damaged', () => newDatabase(`${SCHEMA} drop table log`)],
  ])('restores where the database is %s', async (_, make) => {
    const url = await make();
    const prepare = vi.fn(accept);
    await restore(url, yesterday, prepare);
    expect(prepare).toHaveBeenCalledExactlyOnceWith(expect.any(String), undefined);
    expect(await events(url)).toEqual(['昨天']);
  });

  test.each([
    ['an empty file', () => '', /not a ShiftCheck backup/],
    ['a spreadsheet', () => 'Section,Check\n', /not a ShiftCheck backup/],
    ['the first bytes', (good) => good.slice(0, 20), /cut short/],
    ['all but the last byte', (good) => good.slice(0, -1), /cut short/],
    ['one changed letter of SQL', (good) => good.replace('name text', 'nbme text'), /damaged/],
  ])('refuses %s', async (_, spoil, message) => {
    const file = join(dir, 'spoilt.dump');
    fs.writeFileSync(file, spoil(fs.readFileSync(yesterday, 'latin1')), 'latin1');
    await expectRefusal(() => restore(cluster.url, file, accept), message);
  });

  test('names the programs that a dump in a newer format needs', async () => {
    const file = join(dir, 'newer.dump');
    const whole = fs.readFileSync(yesterday);
    const newer = whole.subarray(0, whole.lastIndexOf('\nShiftCheck backup'));
    newer['PGDMP'.length + 1] = 98;
    fs.writeFileSync(file, newer);
    const archive = await fs.promises.open(file, 'r+');
    await appendChecksum(archive).finally(() => archive.close());
    await expectRefusal(() => restore(cluster.url, file, accept), /pg_restore of PostgreSQL 99/);
  });

  test('refuses a missing file and a folder', async () => {
    await expectRefusal(() => restore(cluster.url, join(dir, 'typo'), accept), /Cannot read/);
    await expectRefusal(() => restore(cluster.url, dir, accept), /Cannot read/);
  });

  test("takes another program's database as neither source nor target", async () => {
    const url = await newDatabase('create table invoices ()');
    await expectRefusal(() => restore(url, yesterday, accept), /another program's tables/);

    const file = join(dir, 'foreign.dump');
    const archive = await fs.promises.open(file, 'w+');
    await runPgDump({ url, args: ['--format=custom'], stdoutFd: archive.fd });
    await expectRefusal(() => restore(cluster.url, file, accept), /not made by/);
    await appendChecksum(archive);
    await archive.close();
    await expectRefusal(() => restore(cluster.url, file, accept), /does not hold a ShiftCheck/);
  });

  test('changes nothing when the checks refuse the copy', () => {
    const refuse = () => Promise.reject(new UserError('The log is broken.'));
    return expectRefusal(() => restore(cluster.url, yesterday, refuse), /log is broken/);
  });

  test('refuses while a server is connected', () =>
    connected(cluster.url, async (server) => {
      await server`select 1`;
      await expectRefusal(() => restore(cluster.url, yesterday, accept), /is in use/);
    }));

  test('refuses while another restore is under way', async () => {
    const url = await newDatabase();
    await restore(url, yesterday, () =>
      expectRefusal(() => restore(url, yesterday, accept), /Another restore/),
    );
    expect(await events(url)).toEqual(['昨天']);
  });

  test('a failure between the two renames undoes the first, and the next try clears up', async () => {
    const url = await newDatabase();
    let staging = '';
    const loseTheCopy = async (restoredUrl) => {
      staging = new URL(restoredUrl).pathname.slice(1);
      await run(cluster.url, `drop database ${staging} with (force)`);
    };
    await expect(restore(url, yesterday, loseTheCopy)).rejects.toThrow(/does not exist/);
    expect(await events(url)).toEqual(['昨天', 'today']);

    await run(cluster.url, `create database ${staging}`);
    await restore(url, yesterday, accept);
    expect(await events(url)).toEqual(['昨天']);
  });
});

describe('automatic backups', () => {
  const newSource = (url = cluster.url) => ({ url, dataDir: fs.mkdtempSync(join(dir, 'auto-')) });

  test('one a day, keeping 14 and every file that is not its own', async () => {
    const source = newSource();
    const backups = join(source.dataDir, 'backups');
    const dailies = Array.from({ length: 16 }, (_, day) => `daily-2026-01-${10 + day}.dump`);
    const others = ['before-migration-2025-01-01T000000Z.dump', 'daily-2026-01-01.dump.keep'];
    fs.mkdirSync(backups);
    for (const name of [...dailies, ...others, 'daily-2026-01-26.dump.0a1b2c3d.partial']) {
      fs.writeFileSync(join(backups, name), '');
    }
    await backUpIfDue(source, new Date('2026-02-01T00:10Z'));
    expect(await backUpIfDue(source, new Date('2026-02-01T23:00Z'))).toBeUndefined();
    const expected = [...others, ...dailies.slice(3), 'daily-2026-02-01.dump'];
    expect(fs.readdirSync(backups).sort()).toEqual(expected);
    expect(fs.existsSync(await backUpIfDue(source, new Date(0)))).toBe(true);
  });

  test('before a migration, unless the database is new', async () => {
    const file = await backUpBeforeMigration(newSource(), new Date('2026-02-01T08:30:05Z'));
    expect(basename(file)).toBe('before-migration-2026-02-01T083005Z.dump');
    expect(fs.statSync(file).size).toBe(fs.statSync(yesterday).size);
    expect(await backUpBeforeMigration(newSource(urlFor(cluster.url, 'postgres')))).toBeUndefined();
  });
});

test('a list of hosts is refused by name, without showing the password', async () => {
  await expect(
    restore('postgres://me:hunter2@127.0.0.1:1,127.0.0.1:2/db', 'none.dump', async () => {}),
  ).rejects.toThrow(/^For this command, DATABASE_URL must name one host: the primary\.$/);
});
