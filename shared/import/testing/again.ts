import { randomUUID } from 'node:crypto';
import { settlementsFrom } from '../again/answers.ts';
import { keptOf } from '../again/keep.ts';
import { type NextImport, nextImport, type Previous, type Reading } from '../again/next-import.ts';
import { recall } from '../again/recall.ts';
import type { SavedMapping } from '../again/saved-mapping.ts';
import { settle } from '../draft/settle.ts';
import type { Mapping } from '../mapping/mapping.ts';
import { readSheets } from '../read-sheets.ts';
import { type Sheet, toSheet } from '../sheet.ts';

/** Rows are lines with `|` between cells. */
export function sheetOf(rows: string[], name = ''): Sheet {
  return toSheet(
    name,
    rows.map((row) => row.split('|')),
  );
}

export function readingBy(sheets: Sheet[], mapping?: Mapping, fileTitle = 'Sample'): Reading {
  const result = readSheets(sheets, { title: fileTitle, newId: randomUUID, mapping });
  if (result.outcome === 'refused') throw new Error(result.message);
  return { ...result, settlements: {}, fileTitle };
}

export function readingOf(rows: string[], fileTitle?: string): Reading {
  return readingBy([sheetOf(rows)], undefined, fileTitle);
}

export function recalled(sheets: Sheet[], saved: SavedMapping, fileTitle?: string): Reading {
  const result = recall(sheets, saved);
  if ('misfit' in result) throw new Error('The file does not fit');
  const reading = readingBy(sheets, result.mapping, fileTitle);
  return { ...reading, settlements: settlementsFrom(saved.answers, reading.draft.questions) };
}

/** What publishing would send. */
export function imported(reading: Reading, previous?: Previous): NextImport & Previous {
  const { data, error } = settle(reading.draft, reading.settlements);
  if (error) throw error;
  const next = nextImport(reading, data, previous, randomUUID);
  return { ...next, kept: keptOf(reading, next) };
}
