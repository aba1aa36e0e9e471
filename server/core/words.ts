import { readFileSync } from 'node:fs';
import type { Messages } from '@lingui/core';
import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import PO from 'pofile';
import type { Language } from '../../shared/words/languages.ts';
import { createWords, type Words } from '../../shared/words/words.ts';

export function cataloguePath(language: Language): URL {
  return new URL(`../../shared/words/${language}.po`, import.meta.url);
}

/** Each entry has its id as `msgctxt`, the English as `msgid` and the translation as `msgstr`. */
export function readCatalogue(language: Language): PO {
  return PO.parse(readFileSync(cataloguePath(language), 'utf8'));
}

/** An entry with no translation, as is each one in English's own catalogue, gives the English. */
export function compileCatalogue(language: Language): Messages {
  const entries = readCatalogue(language).items.filter(({ obsolete }) => !obsolete);
  return Object.fromEntries(
    entries.map(({ msgctxt, msgid, msgstr }) => {
      const parts = compileMessageOrThrow(msgstr[0] || msgid);
      const isPlain = [...parts].every((part) => typeof part === 'string');
      return [msgctxt, isPlain ? [...parts].join('') : parts];
    }),
  );
}

const loaded: Partial<Record<Language, Words>> = {};

/** The server writes alerts, files and pages in whichever language each reader has. */
export function wordsIn(language: Language): Words {
  loaded[language] ??= createWords(language, compileCatalogue(language));
  return loaded[language];
}
