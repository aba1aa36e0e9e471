import { randomUUID } from 'node:crypto';
import { holdsCodes } from '../../../shared/import/equipment/machine-columns.ts';
import {
  type RegisterTable,
  readRegisterTable,
  titleOf,
} from '../../../shared/import/equipment/register-table.ts';
import { titleOfFile } from '../../../shared/import/file-title.ts';
import {
  isPinTitle,
  type OperatorTable,
  readOperatorTable,
} from '../../../shared/import/operators/table.ts';
import { readSheets } from '../../../shared/import/read-sheets.ts';
import type { ImportResult, Refusal } from '../../../shared/import/refusal.ts';
import { readGrid } from './read-grid.ts';

export interface ImportOptions {
  /** Names the checklist when the sheet has no title. The content decides the format. */
  fileName: string;
  /** Reads only this worksheet. */
  sheet?: string;
}

/** The whole import, on the calling thread. A server calls `importFile` instead. */
export async function readFile(bytes: Uint8Array, options: ImportOptions): Promise<ImportResult> {
  const sheets = await readGrid(bytes, options.sheet, holdsCodes);
  if (!Array.isArray(sheets)) return sheets;
  return readSheets(sheets, { title: titleOfFile(options.fileName), newId: randomUUID });
}

async function readRegisterFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<RegisterTable | Refusal> {
  const sheets = await readGrid(bytes, options.sheet, (title) => titleOf(title) !== undefined);
  return Array.isArray(sheets) ? readRegisterTable(sheets) : sheets;
}

async function readOperatorFile(
  bytes: Uint8Array,
  options: ImportOptions,
): Promise<OperatorTable | Refusal> {
  const sheets = await readGrid(bytes, options.sheet, isPinTitle);
  return Array.isArray(sheets) ? readOperatorTable(sheets) : sheets;
}

/** What a file can be read as. */
export const READERS = {
  checklist: readFile,
  register: readRegisterFile,
  operators: readOperatorFile,
};
export type Reader = keyof typeof READERS;
