import * as z from 'zod';

// With the u flag, \p{Surrogate} matches only half of a pair.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** PostgreSQL stores neither a NUL nor half an emoji, so one of them could block an outbox. */
export function isStorable(value: string): boolean {
  return !UNSTORABLE.test(value);
}

/** For text as it is typed or pasted, so that a tablet never makes a request it cannot land. */
export function storable(value: string): string {
  return value.replace(new RegExp(UNSTORABLE, 'gu'), '');
}

export function text(maxLength: number): z.ZodString {
  return z.string().max(maxLength).refine(isStorable, 'has a NUL or half of an emoji');
}

export function filledText(maxLength: number): z.ZodString {
  return text(maxLength).regex(/\S/, 'is empty');
}

export const sha256Hex = z.string().regex(/^[0-9a-f]{64}$/, 'is not a SHA-256 in hex');

/** Lower case only: PostgreSQL would fold any other, and ids are compared as text. */
export const uuid = z
  .string()
  .regex(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, 'is not a UUID in lower case');

export const timeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'is not a time as HH:MM');

/** Any time a JavaScript date can hold. A wrong clock is flagged, never refused (S9). */
export const epochMs = z.int().min(-8.64e15).max(8.64e15);

/** A spreadsheet shows text after an apostrophe and never runs it. */
export function guardFormula(text: string): string {
  return /^'*[=+\-@＝＋－＠]/.test(text) && !/^-[\d.]+(e[-+]\d+)?$/.test(text) ? `'${text}` : text;
}

/** Typed text as it is saved. */
export function tidied(typed: string): string {
  return storable(typed).trim();
}
