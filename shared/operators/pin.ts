import * as z from 'zod';
import { toHex } from '../hash.ts';

export const pinSchema = z.string().regex(/^\d{4,8}$/, 'is not 4 to 8 digits');

/**
 * Tablets hold this to check a PIN without signal. So few digits fall to anyone who can read a
 * tablet's storage, which is why a PIN says who did the work and opens nothing else.
 */
export interface PinHash {
  salt: string;
  iterations: number;
  hash: string;
}

/** No PIN matches it. */
export const NO_PIN: PinHash = { salt: '', iterations: 1, hash: '' };

export async function hashPin(pin: string, salt: string, iterations = 50_000): Promise<PinHash> {
  const encoder = new TextEncoder();
  const key = await crypto.subtle.importKey('raw', encoder.encode(pin), 'PBKDF2', false, [
    'deriveBits',
  ]);
  const settings = { name: 'PBKDF2', hash: 'SHA-256', salt: encoder.encode(salt), iterations };
  return { salt, iterations, hash: toHex(await crypto.subtle.deriveBits(settings, key, 256)) };
}

export async function pinMatches(pin: string, stored: PinHash): Promise<boolean> {
  return (await hashPin(pin, stored.salt, stored.iterations)).hash === stored.hash;
}
