import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  openDB,
  type StoreNames,
} from 'idb';
import type { Enrolment } from '../../shared/devices/api.ts';
import type { HeardOf } from '../../shared/protocol/given-back.ts';
import type { Change } from '../../shared/protocol/rows.ts';
import type { RequestTime, TabletClock } from '../../shared/sync/clock.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import { makingRoom } from './make-room.ts';

/** A request as the text that was hashed, so that every retry is the same to the byte (T1). */
export interface StoredRequest {
  siteId: string;
  text: string;
  sha256: string;
  /** How often it has failed alone while the server was answering (T7). */
  failures?: number;
  /** Set if it had a receipt before a restore. `time` is that receipt's, if it gave one (C3). */
  resent?: { time: RequestTime | undefined; proof?: string };
}

export interface SettledRequest extends StoredRequest {
  receipt: Receipt;
  /** Shows a restored server that it once took this request (R6). */
  proof?: string;
  /** By the later of the two clocks (C5). */
  settledAtMs: number;
}

export interface PhotoState {
  sha256: string;
  siteId: string;
  createdAtMs: number;
  /** By the later of the two clocks (C5). Absent until the server has the photo. */
  settledAtMs?: number;
  failures?: number;
}

/** This tablet's enrolment, and how far it has synced. */
export interface Link extends Enrolment {
  /** Goes up with every write of the link, so that a page can tell when it has missed one. */
  revision: number;
  cursor: string | null;
  /** The replica holds everything up to this event. */
  caughtUpSeq: number;
  /** The server has said that there is more to pull. */
  behind?: boolean;
  /** What has come so far of a page that comes in parts (S11). */
  partial?: { id: string; text: string };
  /** The server's day on which checklist versions were last pruned. */
  prunedOnDay?: number;
  lastContact?: { tabletTimeMs: number; serverTimeMs: number };
  clock?: TabletClock;
  /** What the server spoke at the last contact. */
  serverProtocol?: number;
  /** The server no longer knows the token. */
  refused?: boolean;
  /** What the server lacks. Requests that name any of it are not sent (R4). */
  waitsFor?: string[];
  /** Some owed rows have yet to be given back (R1). */
  owes?: boolean;
  /** The revision at which the replica was last emptied. */
  afreshAt?: number;
  /** Owed rows are shown where the replica lacks them. */
  standsIn?: boolean;
  /** The site that this tablet's work was made for, while it waits to be taken in at this one (R5). */
  lostSiteId?: string;
  /** The last position that was put back in the outbox to be sent again. */
  resentUpTo?: number;
}

/** What a tablet kept of its replica when it started afresh. It is stored beside the replica's rows. */
export interface Owed {
  type: 'owed';
  key: string;
  seq: 0;
  siteId: string;
  sinceMs: number;
  /** `ask`: a checklist version that is only given if the server says that it lacks it. */
  due?: 'ask' | 'give';
  row: Change | { type: 'heardOf'; row: HeardOf[] };
}

export interface Schema extends DBSchema {
  link: { key: 'link'; value: Link };
  /** Requests with no receipt yet, in the order they were made. */
  outbox: { key: number; value: StoredRequest };
  /** The same requests, under the same keys, once they have one. */
  settled: {
    key: number;
    value: SettledRequest;
    indexes: { seq: number; age: number; rejection: string };
  };
  /** Outbox records that could not be read, as they were found (T8). */
  setAside: { key: number; value: unknown };
  replica: { key: [string, string]; value: Change | Owed };
  photos: { key: string; value: PhotoState };
  photoBytes: { key: string; value: ArrayBuffer };
  /** What never leaves this tablet, such as who is signed in. */
  local: { key: string; value: unknown };
}

type Names = StoreNames<Schema>[];
export type ReadTx = IDBPTransaction<Schema, Names, 'readonly' | 'readwrite'>;
export type WriteTx = IDBPTransaction<Schema, Names, 'readwrite'>;

/** Work may await only IndexedDB, or its transaction ends under it. Hash and encrypt first. */
export interface Database {
  read<T>(stores: Names, work: (tx: ReadTx) => Promise<T>): Promise<T>;
  /** Resolves only once the commit is on disk (T2). If `work` throws, nothing is written. */
  write<T>(stores: Names, work: (tx: WriteTx) => Promise<T>): Promise<T>;
}

function createStores(db: IDBPDatabase<Schema>): void {
  db.createObjectStore('outbox', { autoIncrement: true });
  const settled = db.createObjectStore('settled');
  settled.createIndex('seq', 'receipt.seq');
  settled.createIndex('age', 'settledAtMs');
  // Index entries are slow to write. Only rejections have a reason, so only they get one here.
  settled.createIndex('rejection', 'receipt.reason');
  db.createObjectStore('replica', { keyPath: ['type', 'key'] });
  db.createObjectStore('photos', { keyPath: 'sha256' });
  for (const name of ['link', 'setAside', 'photoBytes', 'local'] as const)
    db.createObjectStore(name);
}

function isLostConnection(error: unknown): boolean {
  return (
    error instanceof DOMException && ['InvalidStateError', 'UnknownError'].includes(error.name)
  );
}

export function openDatabase(name: string): Database {
  let opening: Promise<IDBPDatabase<Schema>> | undefined;

  function disconnect(): void {
    opening?.then((db) => db.close()).catch(() => {});
    opening = undefined;
  }

  async function attempt<T>(
    stores: Names,
    mode: 'readonly' | 'readwrite',
    work: (tx: WriteTx) => Promise<T>,
  ): Promise<T> {
    opening ??= openDB<Schema>(name, 1, { upgrade: createStores, blocking: disconnect });
    const db = await opening.catch((error: unknown) => {
      opening = undefined;
      throw error;
    });
    const tx = db.transaction(stores, mode, { durability: 'strict' });
    const working = work(tx as WriteTx).catch((error: unknown) => {
      if (!tx.error) tx.abort();
      throw error;
    });
    const [worked, committed] = await Promise.allSettled([working, tx.done]);
    if (worked.status === 'rejected') throw tx.error ?? worked.reason;
    if (committed.status === 'rejected') throw committed.reason;
    return worked.value;
  }

  // Safari closes connections silently. Repeating is safe: a request stored twice gets one receipt.
  const run: typeof attempt = (...args) =>
    attempt(...args).catch((error: unknown) => {
      if (!isLostConnection(error)) throw error;
      disconnect();
      return attempt(...args);
    });

  return {
    read: (stores, work) => run(stores, 'readonly', work),
    write: (stores, work) => makingRoom(() => run(stores, 'readwrite', work)),
  };
}
