import { closeSync, existsSync, readdirSync } from 'node:fs';
import postgres from 'postgres';
import { explainingFileErrors, UserError } from '../../platform/user-error.ts';
import { waitFor } from '../../platform/wait-for.ts';
import { tryLock } from './file-lock.ts';
import { type Folder, folderIn, PASSWORD_FILE, readClusterFile, readPidFile } from './folder.ts';
import { initialise, SUPERUSER } from './initialise.ts';
import { closeToOthers, makePrivateFolder } from './owner-only.ts';
import { HOST, runPostmaster } from './postmaster.ts';
import { findInstallations, type Installation, notInstalled, OLDEST_MAJOR } from './programs.ts';

/** The name of both the database and its user. */
const NAME = 'shiftcheck';
const JOIN_TIMEOUT_MS = 60_000;
// In a quick restart, the last server may still be shutting down.
const HANDOVER_MS = 3000;

/** `adminUrl` is the superuser's. */
export type Cluster = { url: string; adminUrl: string; stop(): Promise<void> };

/** Runs the private cluster in `dataDir`, making it first if there is none. */
export function openCluster(dataDir: string, overrides: string[] = []): Promise<Cluster> {
  return inFolder(dataDir, async (folder) => {
    makePrivateFolder(folder.dataDir);
    // Windows ignores the modes of what is inside, so a folder that was already there is closed too.
    if (process.platform === 'win32') closeToOthers(folder.dataDir);
    const lockFd = await waitFor(() => tryLock(folder.ownerLock), HANDOVER_MS);
    if (lockFd === undefined) {
      throw new UserError(
        `Another ShiftCheck process is using ${folder.dataDir}. Stop it, or choose another folder with --data.`,
      );
    }
    return runAsOwner(folder, lockFd, overrides);
  });
}

/** Joins the cluster that a server is running, or else runs it. Never makes a new one. */
export function attachCluster(dataDir: string): Promise<Cluster> {
  return inFolder(dataDir, async (folder) => {
    if (readClusterFile(folder, 'PG_VERSION') === undefined) {
      throw new UserError(
        `${folder.dataDir} holds no ShiftCheck data. Name the data folder with --data.`,
      );
    }
    const cluster = await waitFor(() => {
      const lockFd = tryLock(folder.ownerLock);
      return lockFd === undefined ? join(folder) : runAsOwner(folder, lockFd);
    }, JOIN_TIMEOUT_MS);
    if (cluster) return cluster;
    throw new UserError(
      `Another ShiftCheck process is using ${folder.dataDir}, but its database is not running. See ${folder.logFile}.`,
    );
  });
}

function join(folder: Folder): Cluster | undefined {
  const state = readPidFile(folder);
  if (!state?.ready) return undefined;
  return { ...urlsOf(readPassword(folder), state.port), stop: async () => {} };
}

async function runAsOwner(
  folder: Folder,
  lockFd: number,
  overrides: string[] = [],
): Promise<Cluster> {
  let stopPostmaster = async (): Promise<void> => {};
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => {
    stopped ??= stopPostmaster().finally(() => closeSync(lockFd));
    return stopped;
  };
  try {
    const installation = await prepare(folder);
    const password = readPassword(folder);
    const postmaster = await runPostmaster(folder, installation, overrides);
    stopPostmaster = postmaster.stop;
    await ensureDatabase(password, postmaster.port);
    return { ...urlsOf(password, postmaster.port), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Makes the cluster if there is none, and finds the programs that can run it. */
async function prepare(folder: Folder): Promise<Installation> {
  const installations = findInstallations('postgres');
  const version = readClusterFile(folder, 'PG_VERSION');
  if (version !== undefined) {
    const matching = installations.find(({ major }) => major === Number(version));
    if (matching) return matching;
    throw notInstalled(`PostgreSQL ${version}, which wrote ${folder.clusterDir},`);
  }
  if (existsSync(folder.clusterDir) && readdirSync(folder.clusterDir).length > 0) {
    throw new UserError(
      `${folder.clusterDir} has files in it but is not a PostgreSQL cluster. Move it away, or choose another folder with --data.`,
    );
  }
  const [newest] = installations;
  if (!newest) throw notInstalled(`PostgreSQL ${OLDEST_MAJOR} or newer`);
  await initialise(folder, newest);
  return newest;
}

/** The server's user is no superuser, so SQL in a backup file cannot reach the machine's files. */
async function ensureDatabase(password: string, port: number): Promise<void> {
  const sql = postgres(urlOf(SUPERUSER, password, port), { max: 1, ssl: false });
  try {
    if ((await sql`select from pg_roles where rolname = ${NAME}`).length === 0) {
      await sql.unsafe(`create role ${NAME} login createdb password '${password}'`);
    }
    if ((await sql`select from pg_database where datname = ${NAME}`).length === 0) {
      await sql`create database ${sql(NAME)} owner ${sql(NAME)}`;
    }
  } finally {
    await sql.end();
  }
}

function readPassword(folder: Folder): string {
  const password = readClusterFile(folder, PASSWORD_FILE);
  if (password && /^[0-9a-f]+$/.test(password)) return password;
  throw new UserError(
    `${folder.clusterDir} is not a ShiftCheck cluster, or its file ${PASSWORD_FILE} is damaged.`,
  );
}

function urlOf(name: string, password: string, port: number): string {
  return `postgres://${name}:${password}@${HOST}:${port}/${name}`;
}

function urlsOf(password: string, port: number): Omit<Cluster, 'stop'> {
  return { url: urlOf(NAME, password, port), adminUrl: urlOf(SUPERUSER, password, port) };
}

function inFolder(dataDir: string, work: (folder: Folder) => Promise<Cluster>): Promise<Cluster> {
  const folder = folderIn(dataDir);
  return explainingFileErrors(`Cannot use the data folder ${folder.dataDir}`, () => work(folder));
}
