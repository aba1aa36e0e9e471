import * as z from 'zod';
import { documentNamesSchema } from '../../checklists/checklist.ts';
import { oneLine } from '../../checks/plain.ts';
import { isBlankMark } from './prompts.ts';

/** A title may have a comma or a slash in it, so a comma parts only what are plainly files' names. */
const BETWEEN_NAMES = /[\n;；|｜]|(?<=\.(?:pdf|jpe?g|png)["”]?)\s*[,，、]/i;

function namesInCell(cell: string): string[] {
  try {
    return z.array(z.string()).parse(JSON.parse(cell));
  } catch {
    // Windows copies a file's path inside quotes.
    const names = cell.split(BETWEEN_NAMES).map((name) => oneLine(name).replace(/^"(.*)"$/, '$1'));
    return [...new Set(names.filter((name) => name && !isBlankMark(name)))];
  }
}

/** Undefined for a cell that is past the limits, and empty for one that names nothing. */
export function readDocuments(cell = ''): string[] | undefined {
  const names = namesInCell(cell);
  return names.length === 0 ? names : documentNamesSchema.safeParse(names).data;
}

/** "Valves; Pump manual", or a JSON array where that would not read back the same. */
export function writeDocuments(names: string[] = []): string {
  const joined = names.join('; ');
  const isFaithful = JSON.stringify(namesInCell(joined)) === JSON.stringify(names);
  return isFaithful && !/\p{C}/u.test(joined) ? joined : JSON.stringify(names);
}
