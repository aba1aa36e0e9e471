import { oneLine } from '../../checks/plain.ts';
import { kindOf } from '../columns.ts';
import type { Doubt } from '../draft.ts';
import { type DraftBuilder, subjectOf } from '../draft-builder.ts';
import { CodeCarrier } from '../equipment/code-carrier.ts';
import { putOnMachine } from '../equipment/machine-columns.ts';
import { takeFormulas } from '../formula-cells.ts';
import { isOnlyLimit } from '../limits.ts';
import { type Line, sourceAt } from '../mapping/lines.ts';
import { type Block, type FieldRole, POINTED_KINDS } from '../mapping/mapping.ts';
import { isRowNumber } from '../margins.ts';
import { kindDoubt, type ReadCheck, readCheck } from '../read-check.ts';
import { readExactRow } from '../read-table-row.ts';
import { secondName, withSecondCells } from '../second-cells.ts';
import { filled, joinNames, type Row } from '../sheet.ts';
import { type Cells, readExtras, readFlag, unreadDoubts } from '../table-cells.ts';
import { doubtMissingRounds, firstTexts, pastPrompts, readPrinted } from './answers.ts';
import { CarriedNames } from './carried-names.ts';
import { Fields, isCheckRole, isHeaderRole, NAMING, roleOf, type Texts } from './fields.ts';
import { Headers } from './headers.ts';
import { checksOn, SAYS_HOW } from './line-checks.ts';
import type { OwnCells } from './machines.ts';
import { isScheduleType } from './schedules.ts';
import { Sections } from './sections.ts';
import { type StackedName, unstack } from './stacked-names.ts';
import { doubtUncalculated, lacksLimit, withoutUncalculated } from './uncalculated.ts';

const MAX_PART_LENGTH = 60;

export interface BlockContext {
  builder: DraftBuilder;
  /** For checks that are under no heading. */
  defaultTitle: string;
  pointMayGroup?: boolean;
  /** Whether the Frequency that all checks share has become the schedule. */
  isFrequencyTaken: boolean;
  /** The machine that the block is read for, where it has several. */
  machine?: OwnCells;
}

/** Reads a block's lines in order, as its mapping says. */
export class BlockReader {
  readonly #block: Block;
  readonly #context: BlockContext;
  readonly #builder: DraftBuilder;
  readonly #fields: Fields;
  readonly #secondFields: Fields;
  readonly #names: CarriedNames;
  readonly #headers: Headers;
  readonly #sections: Sections;
  readonly #codes = new CodeCarrier();
  #secondBefore: string[] = [];

  constructor(block: Block, context: BlockContext) {
    this.#block = block;
    this.#context = context;
    this.#builder = context.builder;
    this.#fields = new Fields(block);
    this.#secondFields = new Fields(block, 'second');
    this.#names = new CarriedNames(this.#fields, block.runs);
    this.#headers = new Headers(this.#fields, context.builder);
    this.#sections = new Sections(context.builder);
  }

  read(lines: Line[]): void {
    for (const [at, line] of lines.entries()) this.#readLine(line, lines[at + 1]);
    this.#sections.end();
  }

  #rowOf(line: Line): Row {
    const field = this.#context.machine?.field ?? this.#fields.of('check').at(-1) ?? 0;
    const { cells, isHidden } = line;
    const source = sourceAt(this.#block, line.index, field);
    return { source, cells, isHidden, afterGap: line.afterGap, overflow: '' };
  }

  #readLine(line: Line, next: Line | undefined): void {
    const builder = this.#builder;
    const role = roleOf(this.#block, line);
    const row = this.#rowOf(line);
    this.#headers.pass(line, role);
    if (isHeaderRole(role) || role === 'skip') return;
    const own = this.#fields.unmerged(line);
    const texts = this.#fields.textsIn(own);
    const second = this.#secondFields.textsIn(line.cells);
    const type = kindOf(texts.kind ?? '');

    if (type === 'checklist') this.#readChecklistRow(row, texts, second);
    else if (isScheduleType(texts.kind)) builder.mark(row, 'schedule');
    else if (type === 'section') {
      const title = texts.section ?? texts.check ?? this.#context.defaultTitle;
      this.#sections.addExact(row, title, texts, second);
      this.#startUnder(row, texts);
    } else if (role === 'section') this.#readHeading(line, row, texts, second);
    else if (role === 'title') builder.addTitle(row);
    else if (role === 'note') builder.addNote(row);
    else if (role === 'list') {
      const labels = filled(line.cells).map(oneLine);
      this.#openSection({}, {});
      builder.addChecks(
        row,
        labels.map((label) => readCheck({ label, kind: 'status' })),
      );
    } else this.#readChecks(line, withoutUncalculated(this.#block, line, own), next);
  }

  #readChecklistRow(row: Row, cells: Cells, second: Cells): void {
    const builder = this.#builder;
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

  #readHeading(line: Line, row: Row, texts: Texts, second: Texts): void {
    const ownNames = this.#fields.of(...NAMING).map((field) => line.cells[field]);
    const other = filled(line.cells).find(
      (cell) => !isRowNumber(cell) && cell !== texts.equipmentCode,
    );
    const title = joinNames(ownNames) || (texts.equipmentCode ? '' : other);
    if (title) this.#sections.addHeading(row, title, joinNames(NAMING.map((role) => second[role])));
    this.#startUnder(row, texts);
    // Its answer cells can hold a whole check, with a name of their own.
    const { caption, prompts } = readPrinted(this.#headers.printed, line.cells, '');
    if (!caption) return;
    this.#openSection({}, {});
    this.#builder.addChecks(row, checksOn({ cells: { check: caption }, second: {}, prompts }));
  }

  #startUnder(row: Row, texts: Texts): void {
    this.#names.forget();
    this.#codes.startUnder(texts.equipmentCode);
    if (this.#fields.of('equipmentCode').length > 0) putOnMachine(this.#builder, row, texts);
    this.#builder.mark(row, 'section');
  }

  /** Opens the section that a line is in, and gives the code of its machine. */
  #openSection(names: Cells, second: Cells, own: Cells = {}): string | undefined {
    const { machine, defaultTitle } = this.#context;
    const headings = this.#sections.headingsOver(names.section);
    const isForRegister = this.#sections.hasOwnRows && this.#fields.of('equipmentCode').length > 0;
    const equipment = isForRegister ? undefined : names.equipment;
    const first = [machine?.name, ...headings.map(({ title }) => title), names.section, equipment];
    const translated = [
      undefined,
      ...headings.map(({ secondTitle }) => secondTitle),
      second.section,
      equipment && second.equipment,
    ];
    const title = joinNames(first);
    const code = machine?.facts.equipmentCode ?? this.#codes.codeOf(own, title, Boolean(equipment));
    this.#sections.open(title || code || defaultTitle, secondName(first, translated));
    return code;
  }

  #readChecks(line: Line, own: string[], next: Line | undefined): void {
    const { pointMayGroup, machine, isFrequencyTaken } = this.#context;
    const builder = this.#builder;
    const role = roleOf(this.#block, line);
    const row = this.#rowOf(line);
    const { cells: ownTexts, typed } = takeFormulas(this.#fields.textsIn(own));
    const answers = this.#headers.orCaptions(own);
    const isPrompted = firstTexts(this.#headers.printed, answers).length > 0;
    const isNamed = this.#fields.of('check').some((field) => line.cells[field]);
    const goesOn = isPrompted || Boolean(ownTexts.standard ?? ownTexts.part ?? ownTexts.unit);
    const hasNewGroup = this.#fields.of(...NAMING).some((field) => this.#names.isNew(own, field));
    const filledIn = this.#names.fill(line, own, goesOn);
    const stacked = this.#namesIn(filledIn, hasNewGroup, ownTexts);
    const second = this.#secondIn(line, filledIn, own);
    const cells: Cells = { ...stacked.cells, ...withoutNames(ownTexts) };
    if (!cells.check) {
      builder.askUnread(row);
      return;
    }
    if (!isNamed && !hasNewGroup && !goesOn && !SAYS_HOW.some((each) => ownTexts[each])) {
      // The rest of a tall name, with nothing more to ask.
      builder.mark(row, 'comment');
      return;
    }
    if (isFrequencyTaken) cells.frequency = undefined;
    const equipmentCode = this.#openSection(cells, second, ownTexts);

    const printed = readPrinted(this.#headers.printed, answers, oneLine(cells.check));
    const ownCell = machine && own[machine.field];
    const limit = ownCell && isOnlyLimit(ownCell) ? ownCell : undefined;
    const results = machine ? [{ fields: [machine.field] }] : this.#headers.results;
    const prompts = [
      printed.prompts,
      stacked.prompt ? [stacked.prompt] : [],
      pastPrompts(results, own),
    ].find((each) => each.length > 0);
    cells.standard = limit ?? cells.standard ?? printed.limit;
    cells.check = joinNames([cells.check, printed.caption]);
    cells.kind = POINTED_KINDS.find((kind) => kind === role) ?? cells.kind;
    // Lines that share a name are told apart by what each of them asks.
    const isShared = !isNamed || (next !== undefined && this.#goesOnFrom(next));
    if (isShared && printed.prompts.length === 1) cells.part ??= printed.prompts[0]?.part;
    else if (!isNamed && !hasNewGroup && (cells.standard?.length ?? 0) <= MAX_PART_LENGTH)
      cells.part ??= cells.standard ?? cells.unit;

    const exact = readExactRow({ ...ownTexts, kind: cells.kind }, pointMayGroup);
    const usualKind = lacksLimit(this.#block, line)
      ? 'reading'
      : (stacked.usualKind ?? this.#block.usualKind);
    const read: ReadCheck[] = exact
      ? [withSecondCells(exact, this.#secondFields.textsIn(line.cells))]
      : checksOn({ cells, second, prompts: prompts ?? [], usualKind, pointMayGroup });
    for (const [at, text] of cells.kind ? [] : printed.unknown.entries())
      if (text) read[at]?.doubts.push(kindDoubt(text, 'reading'));
    const checks = builder.addChecks(row, read, Boolean(exact));
    const facts = machine?.facts ?? (this.#fields.of('equipmentCode').length > 0 ? ownTexts : {});
    putOnMachine(builder, row, { ...facts, equipmentCode }, checks);
    builder.addFormulas(checks, typed);
    const doubts: (Doubt | undefined)[] = [
      role === 'unsure'
        ? { code: 'unclear-row', text: cells.check, ways: [{ name: 'remove' }] }
        : undefined,
      doubtMissingRounds(this.#headers.printed, own),
      ...doubtUncalculated(this.#block, line, checks),
    ];
    for (const doubt of doubts) if (doubt) builder.ask(doubt, row.source, subjectOf(checks));
  }

  /** With no name for the check itself, the innermost thing that the line says has to do. */
  #namesIn(cells: string[], hasNewGroup: boolean, own: Cells): StackedName {
    const tiers = (...roles: FieldRole[]): string[] =>
      this.#fields.of(...roles).map((field) => cells[field] ?? '');
    if (this.#block.runs === 'across')
      return unstack(tiers('section', 'equipment'), tiers('check'));
    const { section, equipment, check } = this.#fields.textsIn(cells);
    if (check || (!hasNewGroup && !own.standard)) return { cells: { section, equipment, check } };
    if (equipment && own.standard) return { cells: { section, equipment, check: own.standard } };
    return {
      cells: equipment
        ? { section, check: equipment }
        : { check: hasNewGroup ? section : undefined },
    };
  }

  /** A name that is carried down brings its translation along. */
  #secondIn(line: Line, filledIn: string[], own: string[]): Cells {
    const cells = line.cells.slice();
    const texts: Cells = this.#secondFields.textsIn(cells);
    for (const role of NAMING) {
      const [tiers, seconds] = [this.#fields.of(role), this.#secondFields.of(role)];
      const names = tiers.map((tier, at) => {
        const field = seconds[at - tiers.length + seconds.length] ?? -1;
        const isSame = !own[tier] || filledIn[tier] === this.#secondBefore[tier];
        if (filledIn[tier] && isSame) cells[field] ??= this.#secondBefore[field] ?? '';
        cells[tier] = filledIn[tier] ?? '';
        return cells[field];
      });
      texts[role] = secondName(
        tiers.map((tier) => filledIn[tier]),
        names,
      );
    }
    this.#secondBefore = cells;
    return texts;
  }

  #goesOnFrom(next: Line): boolean {
    const isNamed = this.#fields.of(...NAMING).some((field) => next.cells[field]);
    return !isNamed && !next.afterGap && isCheckRole(roleOf(this.#block, next));
  }
}

function withoutNames({ section, equipment, check, ...rest }: Cells): Cells {
  return rest;
}
