import * as z from 'zod';
import { storable, text } from '../text.ts';

export const MAX_LINE_LENGTH = 120;
export const MAX_SHEET_NOTE_LENGTH = 300;

/** A name or a reason on a sheet. */
export const line = text(MAX_LINE_LENGTH);

/** What somebody wrote. */
export const wordSchema = z.object({ text: text(MAX_SHEET_NOTE_LENGTH), byName: line });

export function clip(words: string, max = MAX_LINE_LENGTH): string {
  const fits = words.length <= max;
  return fits ? words : `${storable(words.slice(0, max - 1))}…`;
}
