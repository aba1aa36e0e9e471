import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readCatalogue, wordsIn } from '../../server/core/words.ts';
import { Pages } from '../../server/features/records/pdf/pages.ts';
import { writeWorkbook } from '../../server/features/records/workbook.ts';
import { LANGUAGES } from '../../shared/words/languages.ts';
import placeholders from '../../shared/words/placeholders.json' with { type: 'json' };
import { TABLE_WORDS } from '../../shared/words/table-words.ts';
import { allPlaceholders, placeholdersOf } from './placeholders.ts';
import { tableWords } from './table-words.ts';

const SHEET_NAMES = [
  'compliance.title',
  'term.rounds',
  'report.logSheet',
  'report.notes',
  'report.whoAndWhen',
] as const;

const english = readCatalogue('en').items;
const ids = english.map(({ msgctxt }) => String(msgctxt));

test('the ids that the compiler knows are those of en.po (run `npm run words`)', () => {
  expect(placeholders).toEqual(allPlaceholders());
  expect(Object.keys(placeholders)).toEqual(ids);
});

test("the table reader's words are those of the catalogues (run `npm run words`)", () => {
  expect(TABLE_WORDS).toEqual(tableWords());
});

test('each catalogue is in the list of languages', () => {
  const files = readdirSync('shared/words').filter((name) => name.endsWith('.po'));
  expect(files.sort()).toEqual(LANGUAGES.map((language) => `${language}.po`).sort());
});

const translated = LANGUAGES.filter((language) => language !== 'en');

test.each(translated)('%s translates every message as it now stands', (language) => {
  const { items } = readCatalogue(language);
  const sources = (entries: typeof items) => entries.map(({ msgctxt, msgid }) => [msgctxt, msgid]);
  expect(sources(items)).toEqual(sources(english));
  const lacking = items.filter(({ msgstr, flags }) => !msgstr[0] || flags.fuzzy);
  expect(lacking.map(({ msgctxt }) => msgctxt)).toEqual([]);
});

test.each(translated)('%s has the placeholders of the English', (language) => {
  for (const { msgctxt, msgid, msgstr } of readCatalogue(language).items) {
    const [wanted, given] = [placeholdersOf(msgid), placeholdersOf(msgstr[0] || msgid)];
    expect.soft(Object.keys(given).sort(), msgctxt).toEqual(Object.keys(wanted).sort());
    const textsAsNumbers = Object.keys(given).filter(
      (name) => given[name] === 0 && wanted[name] !== 0,
    );
    expect.soft(textsAsNumbers, msgctxt).toEqual([]);
  }
});

test.each(LANGUAGES)(
  '%s can be written to a PDF, and can name the sheets of a workbook',
  async (language) => {
    const texts = readCatalogue(language).items.map(({ msgid, msgstr }) => msgstr[0] || msgid);
    const letters = new Set(texts.join('').match(/\p{Letter}/gu));
    const pages = new Pages('', language, 0);
    pages.paragraph({ text: [...letters].join(' ') });
    expect(pages.coded).toBe(false);

    const t = wordsIn(language);
    const names = SHEET_NAMES.map((id) => t(id));
    expect(new Set(names).size).toBe(names.length);
    await writeWorkbook(names.map((name) => ({ name, rows: [[1]], widths: [9], frozen: [0, 0] })));
  },
);
