import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { joinBytes } from '../../shared/bytes.ts';
import type { DocumentFile } from '../../shared/documents/document.ts';
import { sha256 as hashOf } from '../../shared/hash.ts';
import { DOCUMENT_DATABASE } from './make-room.ts';

type StoredFile = Pick<DocumentFile, 'sha256' | 'bytes'>;

/** By hash: how many of a file's bytes are here. */
export type Held = ReadonlyMap<string, number>;

export interface DocumentStore {
  held(): Promise<Held>;
  /** Says false, and drops the file, if this piece ends it and the whole fails its hash. */
  addPiece(file: StoredFile, offset: number, piece: ArrayBuffer): Promise<boolean>;
  /** Undefined unless all of it is here, and sound. */
  read(file: StoredFile): Promise<Uint8Array<ArrayBuffer> | undefined>;
  drop(sha256: string): Promise<void>;
  /** Gives the function that stops listening. */
  onChange(listener: () => void): () => void;
}

interface DocumentSchema extends DBSchema {
  files: { key: string; value: { sha256: string; received: number } };
  pieces: { key: [sha256: string, offset: number]; value: ArrayBuffer };
}
type Connection = IDBPDatabase<DocumentSchema>;

function createStores(db: Connection): void {
  db.createObjectStore('files', { keyPath: 'sha256' });
  db.createObjectStore('pieces');
}

function piecesOf(sha256: string, before = Infinity): IDBKeyRange {
  return IDBKeyRange.bound([sha256], [sha256, before], false, true);
}

async function append(
  db: Connection,
  sha256: string,
  offset: number,
  piece: ArrayBuffer,
): Promise<void> {
  const tx = db.transaction(['files', 'pieces'], 'readwrite', { durability: 'relaxed' });
  const files = tx.objectStore('files');
  async function add(): Promise<void> {
    // Another tab may have got further, or a full disk may have taken what came before.
    if (((await files.get(sha256))?.received ?? 0) !== offset) return;
    await Promise.all([
      tx.objectStore('pieces').put(piece, [sha256, offset]),
      files.put({ sha256, received: offset + piece.byteLength }),
    ]);
  }
  await Promise.all([add(), tx.done]).catch((error: unknown) => {
    throw tx.error ?? error;
  });
}

/**
 * Documents have a database of their own, so that a piece holds up no tap, and a full disk can drop
 * them all at a stroke. Nothing in it is the only copy.
 */
export function openDocumentStore(name = DOCUMENT_DATABASE): DocumentStore {
  const listeners = new Set<() => void>();
  let opening: Promise<Connection> | undefined;

  function announce(): void {
    for (const listener of listeners) listener();
  }

  function disconnect(): void {
    opening?.then((db) => db.close()).catch(() => {});
    opening = undefined;
  }

  function onDropped(): void {
    disconnect();
    announce();
  }

  async function run<T>(work: (db: Connection) => Promise<T>): Promise<T> {
    opening ??= openDB<DocumentSchema>(name, 1, { upgrade: createStores, blocking: onDropped });
    return opening.then(work).catch((error: unknown) => {
      disconnect();
      throw error;
    });
  }

  async function drop(sha256: string): Promise<void> {
    await run((db) => {
      const tx = db.transaction(['files', 'pieces'], 'readwrite');
      const pieces = tx.objectStore('pieces').delete(piecesOf(sha256));
      return Promise.all([pieces, tx.objectStore('files').delete(sha256), tx.done]);
    });
    announce();
  }

  async function soundBytes(
    { sha256 }: StoredFile,
    before: number,
    last = new ArrayBuffer(0),
  ): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const pieces = await run((db) => db.getAll('pieces', piecesOf(sha256, before)));
    const bytes = joinBytes([...pieces, last].map((piece) => new Uint8Array(piece)));
    if ((await hashOf(bytes.buffer)) === sha256) return bytes;
    await drop(sha256);
    return undefined;
  }

  return {
    drop,
    async held() {
      const files = await run((db) => db.getAll('files'));
      return new Map(files.map(({ sha256, received }) => [sha256, received]));
    },
    async addPiece(file, offset, piece) {
      const isLast = offset + piece.byteLength >= file.bytes;
      if (isLast && !(await soundBytes(file, offset, piece))) return false;
      await run((db) => append(db, file.sha256, offset, piece));
      announce();
      return true;
    },
    async read(file) {
      const held = await run((db) => db.get('files', file.sha256));
      return held?.received === file.bytes ? soundBytes(file, file.bytes) : undefined;
    },
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** This page's. It opens nothing until it is used. */
export const documentStore = openDocumentStore();
