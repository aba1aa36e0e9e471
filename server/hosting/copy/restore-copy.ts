// A restore from a copy goes by way of a dump, so that it checks, keeps and carries over as any other.
import { join } from 'node:path';
import { explainingFileErrors, UserError } from '../../platform/user-error.ts';
import { backUp } from '../backup/back-up.ts';
import { checkBackupFile } from '../backup/checksum.ts';
import { filesIn } from '../backup/dumps.ts';
import { notInstalled } from '../cluster/programs.ts';
import { COPY_FOLDER, readContents } from './contents.ts';
import { newestSource, type Source, sourceAt } from './reach.ts';
import { canOpen, inScratch, withRecovered } from './recover.ts';

/** Finds what to restore in `dir`, which is what --copy-to named or the copy's own folder in it. */
export function chooseSource(dir: string, atMs: number | undefined): Promise<Source> {
  return explainingFileErrors(`Cannot read the copy in ${dir}`, async () => {
    const [inner] = await filesIn(dir, new RegExp(`^${COPY_FOLDER}$`));
    const contents = await readContents(inner?.path ?? dir);
    const newest = newestSource(contents);
    if (!newest) {
      throw new UserError(
        `${dir} holds no ShiftCheck copy. Name the folder that --copy-to named, or a backup file.`,
      );
    }
    const source = atMs === undefined ? newest : sourceAt(contents, atMs, Date.now());
    if ('dump' in source) await checkBackupFile(source.dump.path);
    else if (!canOpen(source.stream)) {
      const { message } = notInstalled(
        `This copy opens only in the version that wrote it, and PostgreSQL ${source.stream.progress.major}`,
      );
      const dump = contents.dumps.at(-1);
      const wayRound = dump
        ? `\nOr restore its daily dump, which newer versions open too: ${dump.path}`
        : '';
      throw new UserError(message + wayRound);
    }
    return source;
  });
}

/** Gives `load` a dump of the source, made under `dataDir` if the source is a stream. */
export function withDumpOf<T>(
  source: Source,
  { dataDir, atMs }: { dataDir: string; atMs: number | undefined },
  load: (file: string) => Promise<T>,
): Promise<T> {
  if ('dump' in source) return load(source.dump.path);
  const { stream } = source;
  const dir = join(dataDir, 'restoring');
  const file = join(dir, 'copy.dump');
  const bases = stream.bases.filter((base) => base.atMs <= (atMs ?? Infinity)).reverse();
  return explainingFileErrors('Cannot open the copy', () =>
    inScratch(dir, async () => {
      const scratchDir = join(dir, 'cluster');
      await withRecovered({ stream, bases, scratchDir, atMs }, (url) => backUp(url, file));
      return load(file);
    }),
  );
}
