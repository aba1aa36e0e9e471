import { createHmac } from 'node:crypto';
import type { Db } from '../../platform/database.ts';
import { derivedKey, sha256Sync } from '../../platform/secrets.ts';

/**
 * Marks what this installation hands to tablets, so that it can tell its own after a restore has made it
 * forget. Every backup holds the key.
 */
export interface Seals {
  seal(...parts: (string | number)[]): string;
  /** A short seal for each receipt. It is on the path of every confirm, where an HMAC takes twice as long. */
  proof(tabletId: string, requestSha256: string): string;
}

const known = new WeakMap<Db, Seals>();

/** Takes the pool, so call it before a transaction begins. */
export async function sealsOf(db: Db): Promise<Seals> {
  const cached = known.get(db);
  if (cached) return cached;
  const [key, proofKey] = [await derivedKey(db, 'seals'), await derivedKey(db, 'proofs')];
  const prefix = proofKey.toString('hex');
  const seals: Seals = {
    seal: (...parts) =>
      createHmac('sha256', key).update(JSON.stringify(parts)).digest('base64url').slice(0, 22),
    // Its input has one length and its output is cut short, so the hash cannot be extended.
    proof: (tabletId, requestSha256) => sha256Sync(prefix + tabletId + requestSha256).slice(0, 16),
  };
  known.set(db, seals);
  return seals;
}
