import { oneLine } from '../../checks/plain.ts';
import { kindOf } from '../cells/columns.ts';
import { takeFormulas } from '../cells/formula-cells.ts';
import { isRowNumber } from '../cells/margins.ts';
import { isBarePrompt } from '../cells/prompts.ts';
import { readCheck } from '../cells/read-check.ts';
import { readExactRow } from '../cells/read-table-row.ts';
import { withSecondCells } from '../cells/second-cells.ts';
import { type Cells, readExtras, readFlag, unreadDoubts } from '../cells/table-cells.ts';
import { subjectOf } from '../draft/builder.ts';
import type { Doubt } from '../draft/draft.ts';
import { putOnMachine } from '../equipment/machine-columns.ts';
import { type Line, sourceAt } from '../mapping/lines.ts';
import {
  type Block,
  isCheckRole,
  isHeaderRole,
  isKind,
  roleOfLine,
  type Typed,
} from '../mapping/mapping.ts';
import type { Row } from '../sheet.ts';
import { filled, joinNames } from '../texts.ts';
import { Answers } from './answers.ts';
import { Fields, NAMING } from './fields.ts';
import { checksOn, TELLS_APART } from './line-checks.ts';
import { Names } from './names.ts';
import { isScheduleType } from './schedules.ts';
import { type Heading, type SectionContext, Sections } from './sections.ts';
import { doubtUncalculated, lacksLimit, withoutUncalculated } from './uncalculated.ts';

export interface BlockContext extends SectionContext {
  pointMayGroup?: boolean;
  /** Whether the Frequency that all checks share has become the schedule. */
  isFrequencyTaken: boolean;
}

/** Reads a block's lines in order, as its mapping says. */
export class BlockReader {
  readonly #block: Block;
  readonly #context: BlockContext;
  readonly #fields: Fields;
  readonly #secondFields: Fields;
  readonly #names: Names;
  readonly #answers: Answers;
  readonly #sections: Sections;

  constructor(block: Block, context: BlockContext) {
    this.#block = block;
    this.#context = context;
    this.#fields = new Fields(block);
    this.#secondFields = new Fields(block, 'second');
    this.#names = new Names(this.#fields, this.#secondFields, block.runs);
    this.#answers = new Answers(this.#fields, context.builder.roundTimes, context.machine?.field);
    this.#sections = new Sections(context, this.#fields.of('equipmentCode').length > 0);
  }

  /** Gives the headings that nothing came under. */
  read(lines: Line[]): Heading[] {
    for (const [at, line] of lines.entries()) this.#readLine(line, lines[at + 1]);
    return this.#sections.waiting();
  }

  #readLine(line: Line, next: Line | undefined): void {
    const { builder, machine } = this.#context;
    const role = roleOfLine(this.#block, line.index);
    this.#answers.pass(line, role);
    if (isHeaderRole(role) || role === 'skip') return;
    const field = machine?.field ?? this.#fields.of('check').at(-1) ?? 0;
    const row = { ...line, source: sourceAt(this.#block, line.index, field), overflow: '' };
    const own = this.#fields.unmerged(line);
    const cells = this.#fields.textsIn(own);
    const second = this.#secondFields.textsIn(line.cells);
    const type = kindOf(cells.kind ?? '');
    if (type === 'section' || role === 'section') this.#names.forget();

    if (type === 'checklist') this.#readChecklistRow(row, cells, second);
    else if (isScheduleType(cells.kind)) builder.mark(row, 'schedule');
    else if (type === 'section') this.#sections.addExact(row, cells, second);
    else if (role === 'section') this.#readHeading(row, cells, second);
    else if (role === 'title') builder.addTitle(row);
    else if (role === 'note') builder.addNote(row);
    else if (role === 'list') this.#readList(row, this.#block.typed?.[line.index]);
    else this.#readChecks(row, line, withoutUncalculated(this.#block, line, own), next);
  }

  #readChecklistRow(row: Row, cells: Cells, second: Cells): void {
    const { builder } = this.#context;
    const allowBulk = readFlag(cells.allowBulk);
    Object.assign(builder.heading, { title: cells.check, secondTitle: second.check, allowBulk });
    const { guidance, unread } = readExtras(cells);
    const { criticalInstruction, callNumber, documents = [] } = guidance;
    // Documents go on sections and checks, and not on a whole checklist.
    for (const doubt of unreadDoubts([...unread, ...documents])) builder.ask(doubt, row.source);
    const secondCriticalInstruction = second.criticalInstruction;
    builder.setAdvice({ criticalInstruction, secondCriticalInstruction, callNumber }, row.source);
    builder.mark(row, 'title');
  }

  #readHeading(row: Row, cells: Cells, second: Cells): void {
    const named = joinNames(this.#fields.of(...NAMING).map((field) => row.cells[field]));
    const elsewhere = cells.equipmentCode
      ? ''
      : filled(row.cells).find((cell) => !isRowNumber(cell));
    const secondTitle = joinNames(NAMING.map((role) => second[role]));
    this.#sections.addHeading(row, cells, named || (elsewhere ?? ''), secondTitle);
    // Its answer cells can hold a whole check, with a name of its own.
    const asked = this.#answers.askedIn(row.cells);
    if (!asked.caption) return;
    this.#sections.enter();
    this.#context.builder.addChecks(row, checksOn({ cells: {}, second: {}, asked }));
  }

  #readList(row: Row, said: Typed | undefined): void {
    const reading = said && { kind: 'reading' as const, unit: said.unit, standard: said.limits };
    const { fields, usualKind } = this.#block;
    const isName = (cell: string, field: number): boolean =>
      fields[field] !== 'skip' && !isRowNumber(cell) && !isBarePrompt(cell);
    const labels = row.cells
      .filter(isName)
      .map((cell) => oneLine(cell).replace(/(?<=.) ?[:：]$/, ''));
    if (labels.length === 0) {
      this.#context.builder.askUnread(row);
      return;
    }
    this.#sections.enter();
    this.#context.builder.addChecks(
      row,
      labels.map((label) => readCheck({ label, usualKind, ...reading })),
    );
  }

  #readChecks(row: Row, line: Line, own: string[], next: Line | undefined): void {
    const { builder, pointMayGroup, isFrequencyTaken } = this.#context;
    const role = roleOfLine(this.#block, line.index);
    const { cells: texts, typed } = takeFormulas(this.#fields.textsIn(own));
    if (isFrequencyTaken) texts.frequency = undefined;
    if (isKind(role)) texts.kind = role;
    const asked = this.#answers.askedIn(own);
    const said = this.#block.typed?.[line.index];
    if (said) texts.kind = 'reading';
    if (said?.unit) texts.unit = said.unit;
    if (said?.limits) {
      Object.assign(texts, { standard: said.limits, min: undefined, max: undefined });
      asked.ownLimit = undefined;
    }
    const named = this.#names.of(line, own);
    const { section, equipment, check, ...details } = texts;
    const cells = { ...named.cells, ...details };
    if (
      !cells.check ||
      (named.isCarried && asked.printed.length === 0 && !this.#isOwnCheck(line))
    ) {
      builder.askUnread(row);
      return;
    }

    const machine = this.#sections.enter(cells, named.second, texts);
    const exact = said ? undefined : readExactRow(texts, pointMayGroup);
    const usualKind = lacksLimit(this.#block, line)
      ? 'reading'
      : (named.usualKind ?? this.#block.usualKind);
    const isShared = named.isCarried || this.#isUnnamed(next);
    const read = exact
      ? [withSecondCells(exact, this.#secondFields.textsIn(line.cells))]
      : checksOn({
          ...named,
          cells,
          asked,
          firstText: filled(line.cells)[0],
          isShared,
          usualKind,
          pointMayGroup,
        });
    const checks = builder.addChecks(row, read, Boolean(exact));
    putOnMachine(builder, row, machine, checks);
    builder.addFormulas(checks, typed);
    const unsure: Doubt = {
      code: 'unclear-row',
      text: cells.check,
      ways: [{ name: 'as-heading' }, { name: 'remove' }],
    };
    const doubts = [
      ...(role === 'unsure' ? [unsure] : []),
      ...this.#answers.doubtMissingRounds(own),
      ...doubtUncalculated(this.#block, line, checks),
    ];
    for (const doubt of doubts) builder.ask(doubt, row.source, subjectOf(checks));
  }

  /** Whether a line with only the name of the one before it is still another check. */
  #isOwnCheck({ index, cells }: Line): boolean {
    const isSaid =
      roleOfLine(this.#block, index) !== 'check' || this.#block.pointed?.lines.includes(index);
    return (
      isSaid ||
      this.#fields
        .of(...TELLS_APART)
        .some((field) => cells[field] && this.#block.fields[field] !== 'kind')
    );
  }

  /** Whether a line goes on with the name of the one before it. */
  #isUnnamed(line: Line | undefined): boolean {
    if (!line || line.afterGap || !isCheckRole(roleOfLine(this.#block, line.index))) return false;
    return !this.#fields.of(...NAMING).some((field) => line.cells[field]);
  }
}
