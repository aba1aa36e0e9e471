import { readdirSync, readFileSync } from 'node:fs';
import { compileCatalogue } from '../../server/core/words.ts';
import { LANGUAGES } from '../../shared/words/languages.ts';
import { idsUsedIn } from './usage.ts';

/** Each message that the table reader names, with its texts in every language: `a|b|c`. */
export function tableWords(): Record<string, string> {
  const code = readdirSync('shared/import', { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .map((name) => readFileSync(`shared/import/${name}`, 'utf8'));
  const catalogues = LANGUAGES.map(compileCatalogue);
  const ids = idsUsedIn(code.join('\n'), Object.keys(compileCatalogue('en')));
  return Object.fromEntries(
    ids.map((id) => [id, catalogues.map((messages) => messages[id]).join('|')]),
  );
}
