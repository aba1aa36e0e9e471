import { createHmac, hash, randomBytes } from 'node:crypto';
import { eq, sql } from 'drizzle-orm';
import type { Db } from './database.ts';
import { secrets } from './tables.ts';

export function newToken(): string {
  return randomBytes(32).toString('base64url');
}

/** Also how tokens are stored: they are random, so a fast hash is enough. */
export function sha256Sync(data: string | Uint8Array): string {
  return hash('sha256', data);
}

/** The stored secret of this name. Of processes that start together, the first one's is kept. */
export async function secret(db: Db, name: string, fresh: string = newToken()): Promise<string> {
  // Reading first takes no lock, and works in a read-only transaction.
  const [known] = await db.select().from(secrets).where(eq(secrets.name, name));
  if (known) return known.value;
  const [stored] = await db
    .insert(secrets)
    .values({ name, value: fresh })
    .onConflictDoUpdate({ target: secrets.name, set: { value: sql`${secrets.value}` } })
    .returning();
  return stored?.value ?? fresh;
}

/**
 * A key of 32 bytes for one purpose. It comes from the secret that sessions use, which an installation
 * has from its first start, so that a restore of any backup, however old, gives the same key.
 */
export async function derivedKey(db: Db, purpose: string): Promise<Buffer> {
  return createHmac('sha256', await secret(db, 'sessions'))
    .update(`shiftcheck key for ${purpose}`)
    .digest();
}

/** The same text always gives the same id. */
export function uuidFrom(text: string): string {
  return sha256Sync(text).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}
