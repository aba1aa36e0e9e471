import { oneLine } from '../../checks/plain.ts';
import { LANGUAGES, type Language } from '../../words/languages.ts';
import { languageNamed } from '../cells/second-columns.ts';
import type { Row, Sheet } from '../sheet.ts';
import { filled } from '../texts.ts';
import { withoutMarkup } from './markup.ts';

// An XLSForm (xlsform.org) is a workbook of three tables: survey, choices and settings.

const OTHER_NAMES = new Map([
  ['caption', 'label'],
  ['relevance', 'relevant'],
  ['calculate', 'calculation'],
  ['readonly', 'read_only'],
  ['title', 'form_title'],
  ['value', 'name'],
]);
const COMMON_TYPE =
  /^(select[ _](one|multiple) |(begin[ _]group|integer|decimal|range|text|image|acknowledge)$)/i;

interface Column {
  name: string;
  /** Its tag if ShiftCheck has it, or else its name. Empty if the header names none. */
  language: string;
}

/** A row under a header. */
export interface Entry {
  row: Row;
  /** The text in a column: in that language if one is given, or else in any. */
  cell(name: string, language?: string): string;
}

interface Choice {
  entry: Entry;
  name: string;
  texts: Pair;
}

export interface Form {
  headers: Row[];
  survey: Entry[];
  /** By the name of their list. */
  choices: Map<string, Choice[]>;
  settings: Entry | undefined;
  secondLanguage: Language | undefined;
  /** The headers of the labels in any further language. */
  otherLanguages: string[];
  /** A label or a hint as plain text, in the first language and in the second. */
  texts(entry: Entry, name: string): Pair;
}
export type Pair = [first: string, second: string];

/** "Español (es)", "Spanish" and "es" are one language. */
function languageOf(text: string): string {
  const [name = '', tag = ''] = text.split(/[()]/).map((part) => part.trim().toLowerCase());
  return languageNamed(tag) ?? languageNamed(name) ?? name;
}

function columnsOf(sheet: Sheet | undefined): Column[] {
  return (sheet?.rows[0]?.cells ?? []).map((header) => {
    const [typed = '', language = ''] = header.replace(/^(media|bind) ?::/i, '').split(/::?/);
    const name = oneLine(typed).toLowerCase().replaceAll(' ', '_');
    return { name: OTHER_NAMES.get(name) ?? name, language: languageOf(language) };
  });
}

function entriesOf(sheet: Sheet | undefined): Entry[] {
  const columns = columnsOf(sheet);
  return (sheet?.rows.slice(1) ?? []).map((row) => ({
    row,
    cell: (name, language) =>
      row.cells.find((cell, at) => {
        const column = columns[at];
        return cell && column?.name === name && (language ?? column.language) === column.language;
      }) ?? '',
  }));
}

function named(sheets: Sheet[], name: string): Sheet | undefined {
  return sheets.find((sheet) => sheet.name.trim().toLowerCase() === name);
}

/** The survey, from its header down. A CSV file or a paste has no sheet name, so it needs labels too. */
function surveyIn(sheets: Sheet[]): Sheet | undefined {
  const survey = named(sheets, 'survey');
  const whole = survey ?? sheets[0];
  const top =
    whole?.rows.findIndex(({ cells }) => cells.some((cell) => /^type$/i.test(cell))) ?? -1;
  if (!whole || top < 0) return undefined;
  const sheet = { ...whole, rows: whole.rows.slice(top) };
  const names = columnsOf(sheet).map(({ name }) => name);
  const needed = survey ? ['type', 'name'] : ['type', 'name', 'label'];
  if (!needed.every((name) => names.includes(name))) return undefined;
  return entriesOf(sheet).some(({ cell }) => COMMON_TYPE.test(cell('type'))) ? sheet : undefined;
}

export function isXlsForm(sheets: Sheet[]): boolean {
  return surveyIn(sheets) !== undefined;
}

export function formIn(sheets: Sheet[]): Form {
  const tables = [surveyIn(sheets), named(sheets, 'choices'), named(sheets, 'settings')];
  const [survey = [], choices = [], [settings] = []] = tables.map(entriesOf);
  const labels = columnsOf(tables[0]).flatMap(({ name, language }, at) =>
    name === 'label' && survey.some(({ row }) => row.cells[at]) ? [{ language, at }] : [],
  );
  const languages = labels.map(({ language }) => language);
  const preferred = languageOf(settings?.cell('default_language') ?? '');
  const first = [preferred, ''].find((each) => languages.includes(each)) ?? languages[0] ?? '';
  const [second] = languages.flatMap((each) =>
    LANGUAGES.filter((known) => known === each && known !== first),
  );
  const others = labels.filter(({ language }) => language !== first && language !== second);
  const texts: Form['texts'] = ({ cell }, name) => [
    withoutMarkup(cell(name, first) || cell(name, '') || cell(name)),
    second ? withoutMarkup(cell(name, second)) : '',
  ];
  const lists = new Map<string, Choice[]>();
  for (const entry of choices) {
    const [list, name] = [entry.cell('list_name'), entry.cell('name')];
    const [text, secondText] = texts(entry, 'label');
    if (!list || !(name || text)) continue;
    if (!lists.has(list)) lists.set(list, []);
    lists.get(list)?.push({ entry, name, texts: [oneLine(text || name), oneLine(secondText)] });
  }
  return {
    headers: tables.flatMap((sheet) => sheet?.rows[0] ?? []),
    survey,
    choices: lists,
    settings,
    secondLanguage: second,
    otherLanguages: filled(others.map(({ at }) => tables[0]?.rows[0]?.cells[at])),
    texts,
  };
}
