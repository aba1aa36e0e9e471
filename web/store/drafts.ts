import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { makingRoom } from './make-room.ts';
import type { Photo } from './photos.ts';

/** What one operator typed in one place and has not saved. It is never sent. */
export interface Draft<Fields extends object = object> {
  operatorId: string;
  /** The field or form that it was typed in. */
  name: string;
  fields: Fields;
  /** The screen that it was typed on. */
  address?: string;
}

export type DraftKey = [operatorId: string, name: string];

/** One commit. Without a `draft`, it deletes the one under `key`. */
export interface DraftChange {
  key: DraftKey;
  draft: Draft | undefined;
  addPhotos: Photo[];
  dropPhotos: string[];
}

export interface DraftStore {
  /** Reads no photo. */
  readAll(): Promise<Draft[]>;
  readPhoto(sha256: string): Promise<Photo | undefined>;
  write(change: DraftChange): Promise<void>;
}

interface DraftSchema extends DBSchema {
  drafts: { key: DraftKey; value: Draft };
  photos: { key: string; value: Photo };
}
type Connection = IDBPDatabase<DraftSchema>;

function createStores(db: Connection): void {
  db.createObjectStore('drafts', { keyPath: ['operatorId', 'name'] });
  db.createObjectStore('photos', { keyPath: 'sha256' });
}

async function commit(db: Connection, change: DraftChange): Promise<void> {
  const { key, draft, addPhotos, dropPhotos } = change;
  const tx = db.transaction(['drafts', 'photos'], 'readwrite', { durability: 'relaxed' });
  const [drafts, photos] = [tx.objectStore('drafts'), tx.objectStore('photos')];
  const requests = [
    draft ? drafts.put(draft) : drafts.delete(key),
    ...addPhotos.map((photo) => photos.put(photo)),
    ...dropPhotos.map((sha256) => photos.delete(sha256)),
  ];
  // Left to commit by itself, it would be undone if the page went away first.
  tx.commit?.();
  await Promise.all([...requests, tx.done]);
}

/**
 * Drafts have a database of their own, because every key press is a commit. Here one waits for no
 * disk flush, holds up no answer, and makes no other tab read the outbox again.
 */
export function openDraftStore(name = 'shiftcheck-drafts'): DraftStore {
  let opening: Promise<Connection> | undefined;

  function disconnect(): void {
    opening?.then((db) => db.close()).catch(() => {});
    opening = undefined;
  }

  function connect(): Promise<Connection> {
    opening ??= openDB<DraftSchema>(name, 1, { upgrade: createStores, blocking: disconnect });
    return opening;
  }

  /** Safari closes connections silently, so after any failure the next call opens a new one. */
  async function run<T>(work: (db: Connection) => Promise<T>): Promise<T> {
    try {
      return await work(await connect());
    } catch (error) {
      disconnect();
      throw error;
    }
  }

  return {
    readAll: () => run((db) => db.getAll('drafts')),
    readPhoto: (sha256) => run((db) => db.get('photos', sha256)),
    write: (change) => makingRoom(() => run((db) => commit(db, change))),
  };
}
