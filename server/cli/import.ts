import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { firstIssue } from '../../shared/api/problems.ts';
import { checksOf } from '../../shared/checklists/checklist.ts';
import type { Draft } from '../../shared/import/draft.ts';
import { machinesFor } from '../../shared/import/equipment/machine-columns.ts';
import { settle } from '../../shared/import/settle.ts';
import { importFile, importRegisterFile, MAX_FILE_BYTES } from '../features/import/import-file.ts';
import {
  draftAsJson,
  draftAsText,
  leftOutAsText,
  printable,
  quietAsText,
} from '../features/import/print-draft.ts';
import { faultLine, machineLine, reviewLines } from '../features/import/print-equipment.ts';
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
}

function readBytes(file: string): Promise<Buffer> {
  // One byte past the limit is enough to refuse a file of any size.
  return explainingFileErrors(`Cannot read ${file}`, () =>
    buffer(createReadStream(file, { end: MAX_FILE_BYTES })),
  );
}

async function readDraft(file: string, sheet: string | undefined): Promise<Draft> {
  const result = await importFile(await readBytes(file), { fileName: basename(file), sheet });
  if (result.outcome !== 'drafted') throw new UserError(result.message);
  return result.draft;
}

async function publishDraft(draft: Draft, options: Options): Promise<string> {
  if (draft.questions.length > 0 && !options.leaveQuestions) {
    throw new UserError(
      'Nothing was published, as there are questions. Settle them in the console, or add --leave-questions to publish without what they ask about.',
    );
  }
  const content = settle(draft);
  if (!content.success)
    throw new UserError(`This gives no valid checklist: ${firstIssue(content.error)}`);
  // Loaded late, so that a dry run does not wait for the database's code.
  const { publishImported } = await import('../features/import/publish.ts');
  const { depsOn, withDatabase } = await import('./with-database.ts');
  const { title, version, unreached, review } = await withDatabase(
    databaseSettings(options),
    (db) =>
      publishImported(
        depsOn(db),
        options.site,
        content.data,
        machinesFor(content.data, draft.equipment),
        draft.schedules,
      ),
  );
  const never = unreached.map(({ section, name }) => `\n  ${section} · ${name}`).join('');
  const warning = never && `\nNo window of its schedules ever asks these checks:${never}`;
  return (
    printable([`"${title}" is published as version ${version}.`, ...reviewLines(review)]) + warning
  );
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

export const importCommand = new Command('import')
  .description(
    'publish a checklist from an .xlsx, .xls, .ods or CSV file; one with the same title gets a new version',
  )
  .argument('<file>', 'the sheet, as the site keeps it')
  .option('--dry-run', 'show what the file gives, and publish nothing; needs no database')
  .option('--equipment', 'the file is a table of equipment, for the register')
  .option('--json', 'show it as JSON')
  .option('--sheet <name>', 'read only this worksheet')
  .option('--site <name>', 'the site to publish at, where there are several')
  .option('--leave-questions', 'publish although questions are open')
  .addOption(dataOption())
  .action(async (file: string, options: Options) => {
    if (options.equipment) return importRegister(file, options);
    const draft = await readDraft(file, options.sheet);
    console.log(options.json ? JSON.stringify(draftAsJson(draft), null, 2) : draftAsText(draft));
    const leftOut = options.json && leftOutAsText(draft);
    if (leftOut) console.error(leftOut);
    const quiet = quietAsText(checksOf(draft));
    if (quiet) console[options.json ? 'error' : 'log'](quiet);
    if (!options.dryRun) console.error(await publishDraft(draft, options));
  });
