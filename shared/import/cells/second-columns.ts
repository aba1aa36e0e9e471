import { LANGUAGE_NAMES, LANGUAGES, type Language } from '../../words/languages.ts';
import { wordKey } from '../texts.ts';
import { type Column, columnOf } from './columns.ts';

// A column such as "Check (Español)" beside "Check" holds the same texts in a second language.

const NAME_AND_LANGUAGE = /^(.+?)[\s_(（[/-]+(\p{L}[\p{L}-]*)[)）\]]?$/u;

/** Each language by its tag, and by its name in each of the product's languages. */
const LANGUAGE_BY_NAME = new Map(
  LANGUAGES.flatMap((language) => {
    const base = new Intl.Locale(language).language;
    const names = LANGUAGES.map(
      (other) => new Intl.DisplayNames(other, { type: 'language' }).of(base) ?? base,
    );
    // Chinese has two words for a language: 英语 and 英文.
    const all = [
      language,
      base,
      LANGUAGE_NAMES[language],
      ...names,
      ...names.map((name) => name.replace(/语$/, '文')),
    ];
    return all.map((name) => [wordKey(name), language] as const);
  }),
);

export function languageNamed(name: string): Language | undefined {
  return LANGUAGE_BY_NAME.get(wordKey(name));
}

export function secondTitleOf(title: string, language: Language): string {
  return `${title} (${LANGUAGE_NAMES[language]})`;
}

function splitTitle(title: string): { column: Column | undefined; language?: Language } {
  const [, name = '', suffix = ''] = NAME_AND_LANGUAGE.exec(title.slice(0, 100)) ?? [];
  const language = languageNamed(suffix);
  return { column: columnOf(language ? name : title), language };
}

export interface SecondColumn {
  language: Language;
  index: number;
  /** The index of the column that it translates. */
  of: number;
}

/** Without a column to translate, "Check (Español)" is simply the Check column. */
export function secondColumnsIn(titles: string[]): SecondColumn[] {
  const split = titles.map(splitTitle);
  return split.flatMap(({ column, language }, index) => {
    if (!column || !language) return [];
    const plain = split.findIndex((other) => other.column === column && !other.language);
    const of = plain >= 0 ? plain : split.findIndex((other) => other.column === column);
    return split[of]?.language === language ? [] : { language, index, of };
  });
}
