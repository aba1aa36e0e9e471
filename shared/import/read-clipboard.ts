import { oneLine } from '../checks/plain.ts';
import { askMissingRounds, namedPrompt, unlessPast } from './answer-cells.ts';
import { asksSomething, isName, type Line, roundStarts, toLines } from './clipboard-lines.ts';
import { columnOf } from './columns.ts';
import type { DraftBuilder } from './draft-builder.ts';
import { readLimit } from './limits.ts';
import { isHeading, isMarkedHeading, isNote, marginRole } from './margins.ts';
import { readPrompt } from './prompts.ts';
import { type Item, kindDoubt, type ReadCheck, readCheck } from './read-check.ts';
import { splitItem } from './read-table-row.ts';
import { distinct, filled, folded, joinNames, type Row, type Sheet } from './sheet.ts';
import { unreadDoubts } from './table-cells.ts';
import { namesQuantity, unitInLabel } from './units.ts';

const MAX_NESTED_HEADINGS = 3;

/** A paper form with no header: labels down the side, and prompts printed where answers go. */
export class ClipboardReader {
  readonly #sheet: Sheet;
  readonly #builder: DraftBuilder;
  readonly #lines: Line[];
  /** On such a sheet a row with no prompt is a heading or a note. Elsewhere it may be a check. */
  readonly #printsPrompts: boolean;
  /** The headings since the last check. */
  #headings: Line[] = [];
  #group: string | undefined;
  /** The label that an unlabelled row of prompts continues. */
  #label: string | undefined;
  /** Prompts printed once, above a block of labels. */
  #captions: string[] = [];

  constructor(sheet: Sheet, builder: DraftBuilder) {
    this.#sheet = sheet;
    this.#builder = builder;
    this.#lines = toLines(sheet.rows);
    const body = this.#lines.filter(({ row }) => !marginRole(row.cells) && !roundStarts(row));
    const prompts = body.flatMap((line) => line.prompts.slice(0, 1));
    const printsTicks = prompts.some((text) => (readPrompt(text)?.kind ?? 'reading') !== 'reading');
    this.#printsPrompts = prompts.length >= body.length * (printsTicks ? 0.4 : 0.75);
  }

  /** Whether there are round times or prompts: a list of phone numbers has neither. */
  looksLikeRound(): boolean {
    const isKnown = (text: string): boolean =>
      /\D/.test(text.replace(/[\s.,+-]/g, '')) && readPrompt(text) !== undefined;
    const asking = this.#lines.filter(
      ({ label, unit, standard, prompts, row }) =>
        label &&
        (unit ?? standard ?? (prompts.some(isKnown) || isMeasured(label) || listNumber(row))),
    );
    if (this.#sheet.rows.some(roundStarts)) return true;
    // A table whose header is not understood would lose its limits if read as a clipboard sheet.
    const top = this.#lines.find((line) => asksSomething(line) && !isFields(line.row));
    return !(top && isNames(top)) && asking.length * 4 >= this.#lines.length;
  }

  read(defaultTitle: string): void {
    const builder = this.#builder;
    builder.startSection({ title: defaultTitle });
    const timesAt = this.#lines.findIndex(({ row }) => roundStarts(row));
    const firstAsked = this.#lines.findIndex(
      (line) => asksSomething(line) && !marginRole(line.row.cells),
    );
    const topEnd = timesAt <= firstAsked || firstAsked < 0 ? timesAt : -1;
    for (const [at, line] of this.#lines.entries()) {
      const { row } = line;
      const starts = roundStarts(row);
      const margin = marginRole(row.cells);
      const next = this.#lines[at + 1];
      if (row.afterGap || margin) [this.#label, this.#captions] = [undefined, []];
      if (starts) {
        builder.addTimes(row, starts);
        const name = line.group ?? line.label;
        if (
          name &&
          isHeading(name) &&
          !columnOf(name) &&
          !/time|round|shift|时间|班次|zeit/i.test(name)
        )
          this.#addHeading(line, name);
      } else if (margin) builder.mark(row, margin);
      else if (asksSomething(line)) this.#readAsked(line, next);
      else if (this.#isTitle(at, topEnd)) builder.addTitle(row);
      else this.#readBare(line, next);
    }
    for (const { row } of this.#headings) builder.askUnread(row);
  }

  #isTitle(at: number, topEnd: number): boolean {
    const [line, next] = [this.#lines[at], this.#lines[at + 1]];
    if (!line || !next || isNote(filled(line.row.cells)[0] ?? '')) return false;
    return (
      at < topEnd ||
      (at === 0 &&
        (next.row.afterGap || !asksSomething(next) || Boolean(marginRole(next.row.cells))))
    );
  }

  #addHeading(line: Line, text: string): void {
    const tooMany = this.#headings.length === MAX_NESTED_HEADINGS && this.#headings.shift();
    if (tooMany) this.#builder.askUnread(tooMany.row);
    const title = joinNames([
      ...this.#headings.map((heading) => heading.label),
      text.replace(/(?<=.)[:：]$/, ''),
    ]);
    this.#headings.push({ ...line, label: text });
    this.#builder.startSection({ title }, line.row.source);
    this.#builder.mark(line.row, 'section');
    this.#label = undefined;
  }

  /** A row with no prompt: a heading, a note, or a check whose answer cell is empty. */
  #readBare(line: Line, next: Line | undefined): void {
    const { row, label } = line;
    const text = label ?? line.group;
    if (text === undefined) this.#builder.askUnread(row);
    else if (isNote(text)) this.#builder.addNote(row);
    else if (label && this.#captions.length > 0)
      this.#addChecks({ ...line, prompts: this.#captions }, label);
    else if (label && !row.isBanner && (!this.#printsPrompts || readLimit(label)?.normal)) {
      const opens = (row.afterGap || this.#label === undefined) && this.#headings.length === 0;
      const isFollowed =
        next !== undefined && !next.row.afterGap && !line.isNumbered && !line.group;
      const countsOn = next && listNumber(next.row) === (listNumber(row) ?? NaN) + 1;
      const isName = isHeading(label) && !isMeasured(label) && !countsOn;
      if (isFollowed && isName && (opens || isMarkedHeading(label) || next.isNumbered))
        this.#addHeading(line, label);
      else this.#addChecks(line, label);
    } else if (label && this.#isLeftOver(line, next)) {
      const doubts = [
        { code: 'unclear-row' as const, text: label, ways: [{ name: 'remove' as const }] },
      ];
      const read = readCheck({ label, pointMayGroup: this.#sheet.pointMayGroup });
      this.#builder.addChecks(row, [{ ...read, doubts: [...doubts, ...read.doubts] }]);
    } else if (isHeading(text)) this.#addHeading(line, text);
    else this.#builder.addNote(row);
  }

  /** Among checks, with nothing to be the heading of, or stating a fact as they do. */
  #isLeftOver({ label = '' }: Line, next: Line | undefined): boolean {
    if (this.#label === undefined) return false;
    const endsBlock =
      !next || marginRole(next.row.cells) || (next.row.afterGap && !asksSomething(next));
    return Boolean(endsBlock) || isMeasured(label) || /^\S*\d.* (is|are) /.test(label);
  }

  #readAsked(line: Line, next: Line | undefined): void {
    const { row, prompts } = line;
    const label = line.label ?? line.group ?? this.#label;
    const cells = filled(row.cells);
    const [caption, answer] = prompts;
    if (isNames(line)) {
      // "Zone 1 | Zone 2 | Zone 3": names across the row, each to be ticked.
      this.#builder.addChecks(
        row,
        cells.map((cell) => readCheck({ label: oneLine(cell), kind: 'status' })),
      );
      this.#headings = [];
    } else if (label === undefined) {
      if (next && !asksSomething(next) && !next.row.afterGap) {
        this.#captions = prompts;
        this.#builder.mark(row, 'header');
      } else this.#builder.askUnread(row);
    } else if (
      caption &&
      answer &&
      prompts.length === 2 &&
      !readPrompt(caption) &&
      readPrompt(answer)?.kind === 'choice'
    ) {
      // "Chiller 1 | Recycle mode | Yes/No": the answer cells hold a label of their own.
      const opensBlock = row.afterGap && isHeading(label);
      if (opensBlock) this.#addHeading(line, label);
      this.#addChecks(
        { ...line, prompts: [answer] },
        opensBlock ? caption : joinNames([label, caption]),
      );
    } else {
      this.#captions = [];
      this.#addChecks(
        line,
        label,
        !line.label ||
          (next !== undefined && !next.label && !next.row.afterGap && asksSomething(next)),
      );
    }
  }

  #addChecks(line: Line, label: string, sharesLabel = false): void {
    const { row, prompts: texts, unit, standard, group } = line;
    if (group && line.label && group !== this.#group) {
      this.#group = group;
      this.#builder.startSection({ title: group });
    }
    const item: Item = {
      label,
      unit,
      standard,
      instructions: line.aside.join('\n'),
      pointMayGroup: this.#sheet.pointMayGroup,
    };
    // An unknown word in an answer cell is most often the name of a reading.
    const prompts = texts.map((text) =>
      namedPrompt(text, unlessPast(readPrompt(text) ?? { kind: 'reading' }, text, line.rounds)),
    );
    const items =
      prompts.length > 1 || (sharesLabel && prompts.length > 0)
        ? splitItem(item, prompts)
        : [{ ...item, prompt: prompts[0] }];
    const read: ReadCheck[] = items.map(readCheck);
    for (const [at, text] of texts.entries()) {
      if (!readPrompt(text) && !abbreviates(text, label) && !isMeasured(label))
        read[at]?.doubts.push(kindDoubt(text, 'reading'));
    }
    read[0]?.doubts.push(...unreadDoubts(line.stray));
    askMissingRounds(this.#builder, row, line.rounds, this.#builder.addChecks(row, read));
    this.#headings = [];
    this.#label = label;
  }
}

function isNames({ row, unit, standard }: Line): boolean {
  const cells = filled(row.cells);
  const isList = cells.length > 3 && distinct(cells).length === cells.length && !unit && !standard;
  return isList && cells.every(isName);
}

/** "Site: | North | Week: | 12" */
function isFields({ cells }: Row): boolean {
  return /[:：]$/.test(filled(cells)[0] ?? '') || marginRole(cells) !== undefined;
}

/** The 3 of "3. Fire exits clear". */
function listNumber({ cells }: Row): number | undefined {
  const number = /^\d{1,3}(?=(?:[.、)] ?| )\p{L})/u.exec(filled(cells).join(' '));
  return number && filled(cells).length < 3 ? Number(number[0]) : undefined;
}

function isMeasured(label: string): boolean {
  return Boolean(unitInLabel(label) ?? readLimit(label)?.normal) || namesQuantity(label);
}

/** "WB" beside "Wet bulb", or "PUE" beside "PUE (on the screen)". */
function abbreviates(text: string, label: string): boolean {
  const initials = label.split(' ').map((word) => word[0]);
  return folded(label).startsWith(folded(text)) || folded(initials.join('')) === folded(text);
}
