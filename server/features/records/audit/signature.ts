import { createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import type { AuditKey } from '../../../../shared/records/api.ts';
import type { Db } from '../../../platform/database.ts';
import { derivedKey, sha256Sync } from '../../../platform/secrets.ts';
import type { FileHash } from './manifest.ts';

/** Every other file's hash, as `sha256sum` and `openssl dgst -r` write them. */
export const SUMS = 'SHA256SUMS';
/** The 64 bytes of an Ed25519 signature of that file. */
export const SIGNATURE = 'SHA256SUMS.sig';

/** What comes before the 32 bytes of an Ed25519 private key in PKCS #8 (RFC 8410). */
const PKCS8_PREFIX = Buffer.from('302e020100300506032b657004220420', 'hex');

/** One for each site, or an admin could have the server sign for a site of the same name. */
export async function signingKey(db: Db, siteId: string): Promise<KeyObject> {
  const seed = await derivedKey(db, `the audit downloads of site ${siteId}`);
  const key = Buffer.concat([PKCS8_PREFIX, seed]);
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' });
}

export function keyFingerprint(publicKey: KeyObject): string {
  return sha256Sync(publicKey.export({ type: 'spki', format: 'der' }));
}

export async function auditKey(db: Db, siteId: string): Promise<AuditKey> {
  const key = createPublicKey(await signingKey(db, siteId));
  const publicKey = key.export({ type: 'spki', format: 'pem' }).toString();
  return { publicKey, fingerprint: keyFingerprint(key) };
}

export function sumOf({ name, sha256 }: FileHash): string {
  return `${sha256} *${name}`;
}

/** In the order of `LC_ALL=C sort`, so that `diff` can compare it with a listing. */
export function sumsOf(files: FileHash[]): string {
  return [...files]
    .sort((a, b) => Buffer.compare(Buffer.from(a.name), Buffer.from(b.name)))
    .map((file) => `${sumOf(file)}\n`)
    .join('');
}

export function signSums(sums: string, privateKey: KeyObject): Uint8Array {
  return sign(null, Buffer.from(sums), privateKey);
}

export function isSignedBy(sums: Uint8Array, signature: Uint8Array, publicKey: KeyObject): boolean {
  return verify(null, sums, publicKey, signature);
}
