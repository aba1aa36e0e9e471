import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { Command } from 'commander';
import { firstIssue } from '../../shared/api/problems.ts';
import type { Draft } from '../../shared/import/draft.ts';
import { settle } from '../../shared/import/settle.ts';
import { importFile, MAX_FILE_BYTES } from '../features/import/import-file.ts';
import { draftAsJson, draftAsText, leftOutAsText } from '../features/import/print-draft.ts';
import { explainingFileErrors, UserError } from '../platform/user-error.ts';
import { databaseSettings, dataOption } from './options.ts';

interface Options {
  data: string;
  dryRun?: boolean;
  json?: boolean;
  sheet?: string;
  site?: string;
  leaveQuestions?: boolean;
}

async function readDraft(file: string, sheet: string | undefined): Promise<Draft> {
  // One byte past the limit is enough to refuse a file of any size.
  const bytes = await explainingFileErrors(`Cannot read ${file}`, () =>
    buffer(createReadStream(file, { end: MAX_FILE_BYTES })),
  );
  const result = await importFile(bytes, { fileName: basename(file), sheet });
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
  const { title, version, unreached } = await withDatabase(databaseSettings(options), (db) =>
    publishImported(depsOn(db), options.site, content.data),
  );
  const never = unreached.map(({ section, name }) => `\n  ${section} · ${name}`).join('');
  const warning = never && `\nNo window of its schedules ever asks these checks:${never}`;
  return `"${title}" is published as version ${version}.${warning}`;
}

export const importCommand = new Command('import')
  .description(
    'publish a checklist from an .xlsx or CSV file; one with the same title gets a new version',
  )
  .argument('<file>', 'the sheet, as the site keeps it')
  .option('--dry-run', 'show what the file gives, and publish nothing; needs no database')
  .option('--json', 'show it as JSON')
  .option('--sheet <name>', 'read only this worksheet')
  .option('--site <name>', 'the site to publish at, where there are several')
  .option('--leave-questions', 'publish although questions are open')
  .addOption(dataOption())
  .action(async (file: string, options: Options) => {
    const draft = await readDraft(file, options.sheet);
    console.log(options.json ? JSON.stringify(draftAsJson(draft), null, 2) : draftAsText(draft));
    const leftOut = options.json && leftOutAsText(draft);
    if (leftOut) console.error(leftOut);
    if (!options.dryRun) console.error(await publishDraft(draft, options));
  });
