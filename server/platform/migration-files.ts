import { hash } from 'node:crypto';
import { join } from 'node:path';
import { readMigrationFiles } from 'drizzle-orm/migrator';
import { PACKAGE_ROOT } from './package-root.ts';

const BREAKPOINT = '--> statement-breakpoint';

export interface Migration {
  statements: string[];
  madeAtMs: number;
  hash: string;
  /** What 0.1.0 stored if it was cloned with Windows's line ends. */
  crlfHash: string;
}

/** The same whichever line ends the files were checked out with. */
export function readMigrations(migrationsFolder = join(PACKAGE_ROOT, 'drizzle')): Migration[] {
  return readMigrationFiles({ migrationsFolder }).map(({ sql, folderMillis }) => {
    const text = sql.join(BREAKPOINT).replaceAll('\r\n', '\n');
    return {
      statements: text.split(BREAKPOINT),
      madeAtMs: folderMillis,
      hash: hash('sha256', text),
      crlfHash: hash('sha256', text.replaceAll('\n', '\r\n')),
    };
  });
}

/** Every table that a migration has made, even if a later one dropped it. */
export function tablesMadeBy(migrations: Migration[]): string[] {
  const text = migrations.flatMap(({ statements }) => statements).join('');
  return [...text.matchAll(/CREATE TABLE "?(\w+)/gi)].map(([, name = '']) => name);
}
