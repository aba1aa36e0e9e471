import { createPublicKey, type KeyObject } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../../platform/user-error.ts';

/** A key takes 113 bytes. This much is read, in case a large file was named by mistake. */
const MAX_KEY_BYTES = 64 * 1024;

/** The key that an auditor kept, from a PEM file. */
export async function readKey(path: string): Promise<KeyObject> {
  const pem = await buffer(createReadStream(path, { end: MAX_KEY_BYTES })).catch(
    ({ code }: NodeJS.ErrnoException) => {
      throw new UserError(`Cannot read ${path} (${code}).`);
    },
  );
  try {
    const key = createPublicKey(pem);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // OpenSSL's own words would tell an auditor nothing.
  }
  throw new UserError(
    `${path} is not a site's key. That is the file audit-key.pem, from Reports in the console: three lines of plain text, the first being -----BEGIN PUBLIC KEY-----.`,
  );
}
