import type { Sheet } from '../../../../shared/import/sheet.ts';
import { readGrid } from '../read-grid.ts';

export function gridOrRefusal(file: Uint8Array | string): ReturnType<typeof readGrid> {
  const bytes = typeof file === 'string' ? Buffer.from(file) : file;
  return readGrid(bytes, undefined, (title) => title === 'Code');
}

export async function sheetsIn(file: Uint8Array | string): Promise<Sheet[]> {
  const sheets = await gridOrRefusal(file);
  if (!Array.isArray(sheets)) throw new Error(sheets.message);
  return sheets;
}

/** The first sheet's filled rows. */
export async function cellsIn(file: Uint8Array | string): Promise<string[][] | undefined> {
  const [sheet] = await sheetsIn(file);
  return sheet?.rows.map(({ cells }) => cells);
}
