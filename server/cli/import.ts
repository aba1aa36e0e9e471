import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Command, InvalidArgumentError, Option } from 'commander';
import { firstIssue } from '../../shared/api/problems.ts';
import { checklistContentSchema, checksOf } from '../../shared/checklists/checklist.ts';
import type { Previous, Reading } from '../../shared/import/again/next-import.ts';
import type { GuessedFile } from '../../shared/import/again/recognise.ts';
import { MAX_MAPPING_BYTES } from '../../shared/import/again/saved-mapping.ts';
import { titleOfFile } from '../../shared/import/file-title.ts';
import type { Refusal } from '../../shared/import/refusal.ts';
import { importFile, importRegisterFile, MAX_FILE_BYTES } from '../features/import/import-file.ts';
import {
  mappingFileOf,
  parseMappingFile,
  readBy,
  readByFile,
} from '../features/import/mapping-file.ts';
import {
  HOW_TO_POINT,
  publishedLines,
  recalledLines,
  recognisedLines,
  toPublish,
} from '../features/import/print-again.ts';
import {
  draftAsJson,
  draftAsText,
  leftOutAsText,
  printable,
  quietAsText,
} from '../features/import/print-draft.ts';
import { faultLine, machineLine } from '../features/import/print-equipment.ts';
import { explainingFileErrors, UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';

interface Options {
  data: string;
  dryRun?: boolean;
  equipment?: boolean;
  json?: boolean;
  sheet?: string;
  site?: string;
  leaveQuestions?: boolean;
  mapping?: string;
  saveMapping?: string;
  checklist?: string;
  new?: string;
}

function readBytes(file: string, maxBytes = MAX_FILE_BYTES): Promise<Buffer> {
  // One byte past the limit is enough to refuse a file of any size.
  return explainingFileErrors(`Cannot read ${file}`, () =>
    buffer(createReadStream(file, { end: maxBytes })),
  );
}

function tell(lines: string[]): void {
  if (lines.length > 0) console.error(printable(lines));
}

/** A guess that gives too many checks is no refusal yet: another mapping may read less. */
async function guessAt(path: string, sheet: string | undefined): Promise<GuessedFile> {
  const fileName = basename(path);
  const result = await importFile(await readBytes(path), { fileName, sheet });
  const { sheets, mapping } = result;
  if (sheets && mapping) return { sheets, mapping, fileTitle: titleOfFile(fileName) };
  throw new UserError((result as Refusal).message);
}

async function readAsTold(file: GuessedFile, path: string): Promise<Reading> {
  const saved = parseMappingFile(await readBytes(path, MAX_MAPPING_BYTES));
  const [reading, recalled] = readByFile(file, saved);
  tell(recalledLines(recalled));
  return reading;
}

/** Prints what the file gives, and saves its mapping if asked. Throws if it may not be published. */
async function show(reading: Reading, options: Options, previous?: Previous): Promise<void> {
  const { json, saveMapping, dryRun, leaveQuestions } = options;
  const { draft, notes } = toPublish(reading, previous);
  console.log(json ? JSON.stringify(draftAsJson(draft), null, 2) : draftAsText(draft));
  const leftOut = json && leftOutAsText(draft);
  if (leftOut) console.error(leftOut);
  const quiet = quietAsText(checksOf(draft));
  if (quiet) console[json ? 'error' : 'log'](quiet);
  tell(notes);
  if (saveMapping) {
    await explainingFileErrors(`Cannot write ${saveMapping}`, () =>
      writeFile(saveMapping, mappingFileOf(reading)),
    );
  }
  if (draft.sections.length === 0) {
    if (!dryRun) throw new UserError(`Nothing was published. ${HOW_TO_POINT}`);
    console.error(HOW_TO_POINT);
  }
  if (!dryRun && draft.questions.length > 0 && !leaveQuestions) {
    throw new UserError(
      'Nothing was published, as there are questions. Settle them in the console or in a saved mapping, or add --leave-questions to publish with them open.',
    );
  }
}

async function importChecklist(path: string, options: Options): Promise<void> {
  if (options.saveMapping && resolve(options.saveMapping) === resolve(path))
    throw new UserError('--save-mapping would write over the sheet. Give it another name.');
  const file = await guessAt(path, options.sheet);
  const told = options.mapping ? await readAsTold(file, options.mapping) : undefined;
  if (options.dryRun) return show(told ?? readBy(file, file.mapping), options);

  // Loaded late, so that a dry run does not wait for the database's code.
  const { findDestination, publishImported } = await import('../features/import/publish.ts');
  const { depsOn, withDatabase } = await import('./with-database.ts');
  const { site, checklist, new: asNew } = options;
  await withDatabase(databaseSettings(options), async (db) => {
    const deps = depsOn(db);
    const destination = await findDestination(deps, told ?? file, { site, checklist, asNew });
    const from = told ? undefined : destination.from;
    const reading =
      told ??
      (from?.recalled
        ? readBy(file, from.recalled.mapping, from.answers)
        : readBy(file, file.mapping));
    tell(recognisedLines({ ...destination, from }));
    await show(reading, options, destination.previous);
    tell(publishedLines(await publishImported(deps, destination, reading, asNew)));
  });
}

async function importRegister(file: string, options: Options): Promise<void> {
  const { sheet, site, json, dryRun } = options;
  const table = await importRegisterFile(await readBytes(file), {
    fileName: basename(file),
    sheet,
  });
  if (table.outcome === 'refused') throw new UserError(table.message);
  if (table.faults.length > 0) throw new UserError(printable(table.faults.map(faultLine)));
  const equipment = table.rows.map(({ source, id, whole, ...facts }) => facts);
  console.log(
    json ? JSON.stringify({ equipment }, null, 2) : printable(equipment.map(machineLine)),
  );
  if (table.unused.length > 0) console.error(printable([`Not read: ${table.unused.join(', ')}.`]));
  if (dryRun) return;
  const { saveImportedTable } = await import('../features/import/publish.ts');
  const { depsOn, withDatabase } = await import('./with-database.ts');
  const changes = await withDatabase(databaseSettings(options), (db) =>
    saveImportedTable(depsOn(db), site, table),
  );
  const added = changes.filter(({ isNew }) => isNew).length;
  console.error(`The register is saved. Added: ${added}. Changed: ${changes.length - added}.`);
}

function ofChecklist(flags: string, description: string): Option {
  return new Option(flags, description).conflicts('equipment');
}

function titleOf(typed: string): string {
  const { data, error } = checklistContentSchema.shape.title.safeParse(typed.trim());
  if (error) throw new InvalidArgumentError(firstIssue(error));
  return data;
}

export const importCommand = new Command('import')
  .description(
    'publish a checklist from an .xlsx, .xls, .ods or CSV file; one that the site has gets a new version',
  )
  .argument('<file>', 'the sheet, as the site keeps it')
  .option('--dry-run', 'show what the file gives, and publish nothing; needs no database')
  .option('--equipment', 'the file is a table of equipment, for the register')
  .option('--json', 'show it as JSON')
  .option('--sheet <name>', 'read only this worksheet')
  .option('--site <name>', 'the site to publish at, where there are several')
  .option('--leave-questions', 'publish although questions are open')
  .addOption(
    ofChecklist('--mapping <file>', 'read the sheet by this saved mapping and its answers'),
  )
  .addOption(
    ofChecklist(
      '--save-mapping <file>',
      'write the mapping that was used, to edit or to use again',
    ),
  )
  .addOption(ofChecklist('--checklist <title>', "publish as this checklist's next version"))
  .addOption(
    ofChecklist('--new <title>', 'publish as a new checklist')
      .conflicts('checklist')
      .argParser(titleOf),
  )
  .addOption(dataOption())
  .action((file: string, options: Options) =>
    options.equipment ? importRegister(file, options) : importChecklist(file, options),
  );
