// `npm run words`: after a change to en.po or to the list of languages, brings the rest into line.
import { existsSync, writeFileSync } from 'node:fs';
import { cataloguePath, readCatalogue } from '../../server/core/words.ts';
import { LANGUAGES, type Language } from '../../shared/words/languages.ts';
import { allPlaceholders } from './placeholders.ts';
import { tableWords } from './table-words.ts';

/** Gives a catalogue English's entries. A translation whose English has changed is marked fuzzy. */
function update(language: Language): void {
  const old = existsSync(cataloguePath(language)) ? readCatalogue(language) : undefined;
  const translations = new Map(old?.items.map((item) => [item.msgctxt, item]));
  const catalogue = readCatalogue('en');
  catalogue.headers = { ...(old ?? catalogue).headers, Language: language.replace('-', '_') };
  catalogue.comments = old?.comments ?? [];
  catalogue.items.sort((a, b) => (String(a.msgctxt) < String(b.msgctxt) ? -1 : 1));
  for (const item of catalogue.items) {
    const { msgid = item.msgid, msgstr, comments, flags } = translations.get(item.msgctxt) ?? item;
    Object.assign(item, { msgstr, comments, flags });
    if (msgid !== item.msgid) item.flags.fuzzy = true;
  }
  writeFileSync(cataloguePath(language), catalogue.toString());
}

LANGUAGES.forEach(update);
const lines = Object.entries(allPlaceholders()).map(
  ([id, placeholders]) => `"${id}": ${JSON.stringify(placeholders)}`,
);
writeFileSync(new URL('placeholders.json', cataloguePath('en')), `{\n${lines.join(',\n')}}`);
writeFileSync(
  new URL('table-words.ts', cataloguePath('en')),
  `// Written by \`npm run words\` from the catalogues, for the table reader. Do not edit.
export const TABLE_WORDS = ${JSON.stringify(tableWords(), null, 2)};\n`,
);
