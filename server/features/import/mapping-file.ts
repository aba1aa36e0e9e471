import { randomUUID } from 'node:crypto';
import { firstIssue } from '../../../shared/api/problems.ts';
import { oneLine } from '../../../shared/checks/plain.ts';
import { canonicalJson } from '../../../shared/hash.ts';
import { settlementsFrom } from '../../../shared/import/again/answers.ts';
import { savedMappingOf } from '../../../shared/import/again/keep.ts';
import type { Reading } from '../../../shared/import/again/next-import.ts';
import { type Recalled, recall } from '../../../shared/import/again/recall.ts';
import type { GuessedFile } from '../../../shared/import/again/recognise.ts';
import {
  MAPPING_FORMAT,
  MAX_MAPPING_BYTES,
  MAX_MAPPING_MB,
  mappingFileText,
  type SavedMapping,
  savedMappingSchema,
} from '../../../shared/import/again/saved-mapping.ts';
import type { Question } from '../../../shared/import/draft/draft.ts';
import { wayKey } from '../../../shared/import/draft/settle.ts';
import type { Mapping } from '../../../shared/import/mapping/mapping.ts';
import { readMapping } from '../../../shared/import/read/mapping.ts';
import { found } from '../../core/api/route.ts';
import { UserError } from '../../platform/user-error.ts';
import { printable, questionText } from './print-draft.ts';

function faultOf(text: string): UserError {
  return new UserError(printable([`The mapping cannot be used: ${text}`]));
}

function jsonIn(bytes: Uint8Array): Record<string, unknown> | null {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw faultOf('it is not text in UTF-8. Save it in that encoding.');
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = oneLine((error as Error).message).replace(
      /at position (\d+).*/,
      (_, at) => `in line ${text.slice(0, Number(at)).split('\n').length}`,
    );
    throw faultOf(`it is not valid JSON. ${cause}`);
  }
}

export function parseMappingFile(bytes: Uint8Array): SavedMapping {
  if (bytes.length > MAX_MAPPING_BYTES) throw faultOf(`it is over ${MAX_MAPPING_MB} MB.`);
  const json = jsonIn(bytes);
  const format = json?.shiftcheckMapping;
  if (typeof format === 'number' && format > MAPPING_FORMAT)
    throw faultOf(`it is in format ${format}, which needs a newer ShiftCheck.`);
  if (format !== MAPPING_FORMAT)
    throw faultOf(`it must be an object that has "shiftcheckMapping": ${MAPPING_FORMAT}.`);
  const { data, error } = savedMappingSchema.safeParse(json);
  if (!data) throw faultOf(firstIssue(error));
  // A way's schema drops what it does not know, and "maximum" for "max" would then set no limit.
  const typed = json?.answers as SavedMapping['answers'];
  for (const [id, answer] of Object.entries(data.answers)) {
    if (canonicalJson(answer) !== canonicalJson(typed[id]))
      throw faultOf(`answers.${id}: it has a field that is not known. Limits are "min" and "max".`);
  }
  if (canonicalJson(data.mends) !== canonicalJson(json?.mends))
    throw faultOf('mends: one has a field that is not known. Limits are "min" and "max".');
  return data;
}

/** Reads a file by its guess, or by a mapping that was recalled and the answers that still apply. */
export function readBy(
  { sheets, fileTitle }: GuessedFile,
  mapping: Mapping,
  answers: SavedMapping['answers'] = {},
): Reading {
  const draft = readMapping(sheets, mapping, { title: fileTitle, newId: randomUUID });
  if ('outcome' in draft) throw new UserError(draft.message);
  const settlements = settlementsFrom(answers, draft.questions);
  return { sheets, fileTitle, mapping, draft, settlements };
}

function waysOf({ ways }: Question): string[] {
  return ways.filter(({ name }) => name !== 'own-each').map(wayKey);
}

/** A mapping that was asked for by name must fit: nothing is guessed in its place. */
export function readByFile(file: GuessedFile, saved: SavedMapping): [Reading, Recalled] {
  const recalled = recall(file.sheets, saved);
  if ('misfit' in recalled) {
    const names = file.sheets.map(({ name }) => name).join(', ');
    throw faultOf(
      recalled.misfit === 'sheet'
        ? `the file has no worksheet "${recalled.sheet}". It has: ${names}.`
        : 'fewer than half of the rows that it was made for are in this file. Leave --mapping out to have the file guessed.',
    );
  }
  const next = readBy(file, recalled.mapping, saved.answers);
  for (const question of next.draft.questions) {
    if (saved.answers[question.id]?.answer && !next.settlements[question.id])
      throw faultOf(`answers.${question.id}: use one of ${waysOf(question).join(', ')}.`);
  }
  return [{ ...next, mends: saved.mends }, recalled];
}

/** It lists the open questions too, so that they can be answered in the file. */
export function mappingFileOf(reading: Reading): string {
  const saved = savedMappingOf(reading);
  // Where no checks were found, the roles are left to be guessed in the light of those that are added.
  if (reading.draft.sections.length === 0)
    saved.blocks = saved.blocks.map(({ sheet, range, runs }) => ({
      sheet,
      range,
      runs,
      rows: {},
      columns: {},
    }));
  const { questions } = reading.draft;
  const byId = new Map(
    [...questions.flatMap(({ parts }) => parts ?? []), ...questions].map((one) => [one.id, one]),
  );
  for (const [id, { answer }] of Object.entries(saved.answers)) {
    const question = found(byId.get(id));
    const about = `Row ${question.source.row}: ${questionText(question)}`;
    saved.answers[id] = { about, ways: waysOf(question), answer };
  }
  return mappingFileText(saved);
}
