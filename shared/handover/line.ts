import { storable, text } from '../text.ts';

export const MAX_LINE_LENGTH = 120;

/** A name or a reason on a sheet. */
export const line = text(MAX_LINE_LENGTH);

export function clip(words: string): string {
  const fits = words.length <= MAX_LINE_LENGTH;
  return fits ? words : `${storable(words.slice(0, MAX_LINE_LENGTH - 1))}…`;
}
