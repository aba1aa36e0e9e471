import { oneLine } from '../checks/plain.ts';
import { askMissingRounds, firstTexts, printedPrompts, roundsOf } from './answer-cells.ts';
import { roundStarts } from './clipboard-lines.ts';
import type { Column } from './columns.ts';
import { kindOf } from './columns.ts';
import type { DraftCheck } from './draft.ts';
import type { DraftBuilder } from './draft-builder.ts';
import { CodeCarrier } from './equipment/code-carrier.ts';
import { MACHINE_COLUMNS, putOnMachine } from './equipment/machine-columns.ts';
import { takeFormulas } from './formula-cells.ts';
import { type Header, headerAt, knownCount } from './header.ts';
import {
  isHeading,
  isMarkedHeading,
  isNote,
  isRowNumber,
  listedIn,
  marginRole,
} from './margins.ts';
import type { ReadCheck } from './read-check.ts';
import { readExactRow, readTypedRow } from './read-table-row.ts';
import { secondName, withSecondCells, withTypedSecondCells } from './second-cells.ts';
import { distinct, filled, folded, joinNames, type Row, type Sheet } from './sheet.ts';
import { type Cells, readExtras, readFlag, unguardFormula, unreadDoubts } from './table-cells.ts';
import { namesQuantity } from './units.ts';

/** Outermost first. A blank cell in these columns is merged with the one above, or means the same. */
const CARRIED = ['section', 'equipment', 'component', 'check'] as const;
/** More rows than this above the header are not all titles. */
const MAX_TITLE_ROWS = 8;
const SAYS_HOW: Column[] = [
  'kind',
  'unit',
  'min',
  'max',
  'criticalMin',
  'criticalMax',
  'severity',
  'options',
  'expected',
  'standard',
  'formula',
];

/** A table: a header row, then a row for each check. */
export class TableReader {
  readonly #sheet: Sheet;
  readonly #builder: DraftBuilder;
  readonly #defaultTitle: string;
  #header: Header;
  #above: Cells = {};
  /** The second language's texts for `#above`. */
  #secondAbove: Cells = {};
  /** The last heading on a row of its own, and that row while no check has followed it. */
  #heading: { title: string; secondTitle?: string; row?: Row } | undefined;
  #openTitle: string | undefined;
  readonly #codes = new CodeCarrier();
  #hasSectionRows = false;

  constructor(sheet: Sheet, header: Header, builder: DraftBuilder, defaultTitle: string) {
    this.#sheet = sheet;
    this.#header = header;
    this.#builder = builder;
    this.#defaultTitle = defaultTitle;
  }

  read(): void {
    const { rows } = this.#sheet;
    const first = this.#header;
    this.#readTop(rows.slice(0, first.at));
    for (const [at, row] of rows.entries()) {
      if (at < first.at || (at !== first.at && this.#header.rows.includes(row))) continue;
      const header = at === first.at ? first : this.#laterHeader(at);
      if (header) this.#useHeader(header);
      else this.#readRow(row, rows[at + 1]);
    }
    if (this.#heading?.row) this.#builder.askUnread(this.#heading.row);
  }

  #readTop(top: Row[]): void {
    const { at, rows, columns } = this.#header;
    const isRepeated = this.#sheet.rows
      .slice(at + 1)
      .some(({ cells }) => cells.join() === rows[0]?.cells.join());
    for (const row of top) {
      const texts = filled(row.cells);
      const margin = marginRole(row.cells);
      // With a header over each of several tables, the row above each names its section.
      const isName =
        isRepeated && columns.section === undefined && row === top.at(-1) && texts.length === 1;
      const starts = roundStarts(row);
      if (starts) this.#builder.addTimes(row, starts);
      else if (margin) this.#builder.mark(row, margin);
      else if (isNote(texts.join())) this.#builder.addNote(row);
      else if (isName) this.#readHeading(row, {}, texts.join());
      else if (texts.length > 1 && top.length > MAX_TITLE_ROWS) this.#builder.askUnread(row);
      else this.#builder.addTitle(row);
    }
  }

  /** Repeated on a new page, or starting another table. A row such as "Plant | OK" is neither. */
  #laterHeader(at: number): Header | undefined {
    const header = headerAt(this.#sheet.rows, at);
    if (!header || header.titles.join() === this.#header.titles.join()) return header;
    const keyOf = ({ titles, columns }: Header): string => folded(titles[columns.check] ?? '');
    const isAllKnown =
      knownCount(header) === filled(header.titles).length && knownCount(header) > 1;
    const isNewTable = header.rows[0]?.afterGap || this.#heading?.row;
    const isLikely =
      keyOf(header) === keyOf(this.#header) ||
      (isNewTable && Object.keys(header.columns).length > 1);
    return isAllKnown && isLikely ? header : undefined;
  }

  #useHeader(header: Header): void {
    const [top] = header.rows;
    const text = header.unused.join(' | ');
    if (top && text) this.#builder.ask({ code: 'unread-column', text, ways: [] }, top.source);
    this.#header = this.#withOneSecondLanguage(header);
    for (const row of header.rows) this.#builder.mark(row, 'header');
    for (const { time } of header.answers) if (time) this.#builder.roundTimes.add(time);
  }

  /** A later table in yet another language keeps its first texts only. */
  #withOneSecondLanguage(header: Header): Header {
    const { second, titles, rows } = header;
    const { heading } = this.#builder;
    heading.secondLanguage ??= second?.language;
    if (!second || second.language === heading.secondLanguage) return header;
    const unread = Object.values(second.columns).map((index) => titles[index] ?? '');
    for (const doubt of unreadDoubts(unread)) if (rows[0]) this.#builder.ask(doubt, rows[0].source);
    return { ...header, second: undefined };
  }

  #cellsOf(row: Row, columns: Partial<Header['columns']> = this.#header.columns): Cells {
    const cells: Cells = {};
    for (const [column, index] of Object.entries(columns)) {
      const cell = row.cells[index ?? -1];
      if (cell) cells[column as Column] = unguardFormula(cell);
    }
    return cells;
  }

  #readRow(whole: Row, next: Row | undefined): void {
    const builder = this.#builder;
    const secondColumns = this.#header.second?.columns ?? {};
    const second = this.#cellsOf(whole, secondColumns);
    // What sort of row it is depends on its first language alone, and not on its machine.
    const { columns } = this.#header;
    const indexes = [...Object.values(secondColumns), ...MACHINE_COLUMNS.map((at) => columns[at])];
    const row = {
      ...whole,
      cells: whole.cells.map((cell, at) => (indexes.includes(at) ? '' : cell)),
    };
    const [secondText] = Object.values(second);
    const cells = this.#cellsOf(row);
    const machine = columns.equipmentCode === undefined ? {} : this.#cellsOf(whole);
    const kind = kindOf(cells.kind ?? '');
    const saysHow = SAYS_HOW.some((column) => cells[column]);
    const isBody = cells.check && saysHow && (kind || !/[:：_]/.test(cells.check));
    const margin = isBody || kind ? undefined : marginRole(row.cells);
    const texts = distinct(filled(row.cells).filter((cell) => !isRowNumber(cell)));
    const [text] = texts;
    // A star before a numbered check marks it as important, and makes no footnote of it.
    const isCounted = cells.check && isRowNumber(cells.number ?? '');

    if (kind === 'checklist') {
      const allowBulk = readFlag(cells.allowBulk);
      Object.assign(builder.heading, { title: cells.check, secondTitle: second.check, allowBulk });
      this.#readAdvice(row, cells, second);
      builder.mark(row, 'title');
    } else if (kind === 'section') this.#readSectionRow(row, cells, second);
    else if (margin) builder.mark(row, margin);
    else if (text === undefined && secondText) builder.askUnread(whole);
    else if (text === undefined && !cells.check) builder.mark(row, 'comment');
    else if (text && texts.length === 1 && isNote(text) && !isCounted) builder.addNote(whole);
    else if (text && texts.length === 1 && this.#standsAlone(row, cells, next)) {
      if (isHeading(text) || cells.section) this.#readHeading(row, cells, text, secondText);
      else builder.addNote(whole);
    } else if (cells.check || this.#continues(cells)) this.#readChecks(row, cells, second, machine);
    else builder.askUnread(whole);

    const role = builder.roles.get(row.source);
    const isCodeAlone = text === undefined && role === 'comment' && machine.equipmentCode;
    if (role === 'section' || isCodeAlone) this.#readMachineRow(row, machine);
  }

  #readMachineRow(row: Row, machine: Cells): void {
    this.#codes.startUnder(machine.equipmentCode);
    putOnMachine(this.#builder, row, machine);
    this.#builder.mark(row, 'section');
  }

  /** Whether a row's only text is a heading or a note, rather than a check with nothing beside it. */
  #standsAlone(row: Row, cells: Cells, next: Row | undefined): boolean {
    const { columns, answers } = this.#header;
    const textAt = row.cells.findIndex((cell) => cell && !isRowNumber(cell));
    if (!cells.check) return textAt < columns.check || Boolean(cells.section);
    if (cells.section === cells.check || row.isBanner) return true;
    if (columns.section !== undefined || columns.equipment !== undefined || !next) return false;
    const below = this.#cellsOf(next);
    if (below.number)
      return (
        !cells.number || below.number.startsWith(`${cells.number}.`) || !/\d/.test(cells.number)
      );
    const isFullerBelow = filled(next.cells).length > 1;
    const isPrompted = firstTexts(roundsOf(next, answers, columns)).some((text) =>
      /\p{L}/u.test(text),
    );
    const opens =
      row.afterGap || this.#openTitle === undefined || Boolean(below.kind) || isPrompted;
    return (
      isMarkedHeading(cells.check) ||
      (isFullerBelow && opens && isHeading(cells.check) && !namesQuantity(cells.check))
    );
  }

  /** A second standard beside a merged name is another check of that name. */
  #continues(cells: Cells): boolean {
    const isUnderName = this.#above.check && !cells.section && !cells.equipment && !cells.kind;
    return Boolean((isUnderName || cells.equipment) && (cells.standard ?? cells.part));
  }

  #readHeading(row: Row, cells: Cells, text: string, secondText?: string): void {
    const waiting = this.#heading?.row ? this.#heading : undefined;
    const secondTitle =
      (waiting?.secondTitle ?? secondText) &&
      joinNames([waiting?.secondTitle ?? waiting?.title, secondText ?? text]);
    this.#heading = { title: joinNames([waiting?.title, text]), secondTitle, row };
    this.#secondAbove = cells.section ? { section: secondTitle } : {};
    this.#above = cells.section ? { section: this.#heading.title } : {};
    this.#builder.mark(row, 'section');
  }

  #readAdvice({ source }: Row, cells: Cells, second: Cells): void {
    const { guidance, unread } = readExtras(cells);
    const { criticalInstruction, callNumber } = guidance;
    const secondCriticalInstruction = second.criticalInstruction;
    // Documents go on sections and checks, and not on a whole checklist.
    const strays = [...unread, ...(guidance.documents ?? [])];
    for (const doubt of unreadDoubts(strays)) this.#builder.ask(doubt, source);
    this.#builder.setAdvice({ criticalInstruction, secondCriticalInstruction, callNumber }, source);
  }

  #readSectionRow(row: Row, cells: Cells, second: Cells): void {
    const title = cells.section ?? cells.check ?? this.#defaultTitle;
    const { guidance, unread } = readExtras(cells);
    for (const doubt of unreadDoubts(unread)) this.#builder.ask(doubt, row.source);
    this.#builder.startSection(
      {
        title,
        secondTitle: second.section ?? second.check,
        instructions: cells.instructions,
        secondInstructions: second.instructions,
        secondCriticalInstruction: second.criticalInstruction,
        ...guidance,
      },
      row.source,
      true,
    );
    this.#builder.mark(row, 'section');
    this.#above = { section: title };
    this.#secondAbove = {};
    this.#heading = undefined;
    this.#openTitle = oneLine(title);
    this.#hasSectionRows = true;
  }

  #readChecks(row: Row, whole: Cells, ownSecond: Cells, machine: Cells): void {
    const { cells: own, typed } = takeFormulas(whole);
    const [cells, second] = [{ ...own }, { ...ownSecond }];
    for (const column of CARRIED) {
      if (own[column] && folded(own[column]) !== folded(this.#above[column] ?? '')) break;
      cells[column] = column === 'check' ? (own.check ?? this.#above.check) : this.#above[column];
      second[column] ??= this.#secondAbove[column];
    }
    // A heading above an equipment column names the place; a section cell replaces a heading.
    cells.section ??= this.#above.section;
    this.#above = cells;
    this.#secondAbove = second;
    // An export names its sections outright, and its machines only for the register.
    const isForRegister = this.#hasSectionRows && this.#header.columns.equipmentCode !== undefined;
    const name = isForRegister ? undefined : cells.equipment;
    const named = joinNames([cells.section ?? this.#heading?.title, name]);
    const equipmentCode = this.#codes.codeOf(machine, named, Boolean(name));
    const title = named || equipmentCode || this.#defaultTitle;
    if (title !== this.#openTitle)
      this.#builder.startSection({ title }, this.#heading?.row?.source);
    this.#openTitle = title;
    if (this.#heading) this.#heading.row = undefined;
    const secondTitle = secondName(
      name ? ['section', 'equipment'] : ['section'],
      { ...cells, section: cells.section ?? this.#heading?.title },
      { ...second, section: cells.section ? second.section : this.#heading?.secondTitle },
    );
    if (secondTitle) this.#builder.translateSection(secondTitle);

    const { pointMayGroup } = this.#sheet;
    const exact = readExactRow(own, pointMayGroup);
    const add = (read: ReadCheck[]): DraftCheck[] => {
      const checks = this.#builder.addChecks(row, read, Boolean(exact));
      putOnMachine(this.#builder, row, { ...machine, equipmentCode }, checks);
      this.#builder.addFormulas(checks, typed);
      return checks;
    };
    if (exact) {
      add([withSecondCells(exact, ownSecond)]);
      return;
    }
    const part =
      own.part ??
      (!own.check && cells.check && (own.standard?.length ?? 0) <= 60 ? own.standard : undefined);
    const rounds = roundsOf(row, this.#header.answers, this.#header.columns);
    const text = cells.check ?? cells.standard ?? '';
    const names = SAYS_HOW.some((column) => own[column]) ? [text] : listedIn(text);
    const secondNames = names.length > 1 ? listedIn(second.check ?? '') : [second.check];
    const isMatched = secondNames.length === names.length;
    const read = names.flatMap((name, at) => {
      const check = joinNames([cells.component, name]);
      const translated = { ...second, check: isMatched ? secondNames[at] : undefined };
      return readTypedRow({ ...cells, check, part }, printedPrompts(rounds), pointMayGroup).map(
        (each) => withTypedSecondCells(each, { ...cells, check: name }, translated),
      );
    });
    if (!isMatched) read[0]?.doubts.push(...unreadDoubts(filled([second.check])));
    const known = new Set(Object.values(this.#header.columns));
    const end =
      this.#header.answers.length > 0 ? Number.POSITIVE_INFINITY : this.#header.titles.length;
    read[0]?.doubts.push(
      ...unreadDoubts(filled(row.cells.filter((_, index) => index >= end && !known.has(index)))),
    );
    askMissingRounds(this.#builder, row, rounds, add(read));
  }
}
