import { secondName } from '../cells/second-cells.ts';
import { type Cells, readExtras, unreadDoubts } from '../cells/table-cells.ts';
import type { DraftBuilder } from '../draft/builder.ts';
import { CodeCarrier } from '../equipment/code-carrier.ts';
import { putOnMachine } from '../equipment/machine-columns.ts';
import type { Row } from '../sheet.ts';
import { joinNames } from '../texts.ts';
import type { OwnCells } from './machines.ts';

export const MAX_NESTED_HEADINGS = 3;

export interface SectionContext {
  builder: DraftBuilder;
  /** For checks that are under no heading. */
  defaultTitle: string;
  /** The machine that the block is read for, where it has several. */
  machine?: OwnCells;
  /** Those at the foot of the block above, which head this one. */
  headings?: Heading[];
}

export interface Heading {
  title: string;
  secondTitle?: string;
  row: Row;
}

/** Opens a block's sections, from its headings and from the names beside its checks. */
export class Sections {
  readonly #context: SectionContext;
  readonly #hasCodes: boolean;
  readonly #codes = new CodeCarrier();
  #headings: Heading[] = [];
  /** Whether no check has come since the last heading. */
  #isWaiting = false;
  /** Whether the headings stand in for a section that the checks under them leave blank. */
  #standsIn = false;
  #isExport = false;
  #openTitle: string | undefined;

  constructor(context: SectionContext, hasCodes: boolean) {
    this.#context = context;
    this.#hasCodes = hasCodes;
    this.#headings = [...(context.headings ?? [])];
    this.#isWaiting = this.#headings.length > 0;
  }

  /** Headings in a row are nested: a room, then a panel in it. A machine's code alone needs no title. */
  addHeading(row: Row, cells: Cells, title: string, secondTitle?: string): void {
    this.#startUnder(row, cells);
    if (!title) return;
    if (!this.#isWaiting) this.#headings = [];
    const tooMany = this.#headings.length === MAX_NESTED_HEADINGS && this.#headings.shift();
    if (tooMany) this.#context.builder.askUnread(tooMany.row);
    this.#headings.push({ title: title.replace(/(?<=.)[:：]$/, ''), secondTitle, row });
    this.#isWaiting = true;
  }

  /** An exported section's row, which says all there is to say of it. */
  addExact(row: Row, cells: Cells, second: Cells): void {
    const { builder, defaultTitle } = this.#context;
    const title = cells.section ?? cells.check ?? defaultTitle;
    const { guidance, unread } = readExtras(cells);
    for (const doubt of unreadDoubts(unread)) builder.ask(doubt, row.source);
    const section = {
      title,
      secondTitle: second.section ?? second.check,
      instructions: cells.instructions,
      secondInstructions: second.instructions,
      secondCriticalInstruction: second.criticalInstruction,
      ...guidance,
    };
    builder.startSection(section, row.source, true);
    this.#startUnder(row, cells);
    this.#headings = [{ title, row }];
    this.#openTitle = joinNames([title]);
    [this.#isWaiting, this.#standsIn, this.#isExport] = [false, true, true];
  }

  /**
   * Opens the section that a line is in, unless it is open, and gives what the line says of its
   * machine. `names` has the blanks of `own` filled in.
   */
  enter(names: Cells = {}, second: Cells = {}, own: Cells = {}): Cells {
    const { builder, machine, defaultTitle } = this.#context;
    if (this.#isWaiting) this.#standsIn = !names.section;
    else if (names.section && this.#standsIn) this.#headings = [];
    // An export names its sections outright, and its machines only for the register.
    const equipment = this.#isExport && this.#hasCodes ? undefined : names.equipment;
    const pairs = [
      [machine?.name],
      ...this.#headings.map(({ title, secondTitle }) => [title, secondTitle]),
      [names.section, second.section],
      equipment ? [equipment, second.equipment] : [],
    ];
    const firsts = pairs.map(([first]) => first);
    const named = joinNames(firsts);
    const equipmentCode =
      machine?.facts.equipmentCode ?? this.#codes.codeOf(own, named, !!equipment);
    const title = named || equipmentCode || defaultTitle;
    const source = this.#isWaiting ? this.#headings.at(-1)?.row.source : undefined;
    if (source || title !== this.#openTitle) builder.startSection({ title }, source);
    const secondTitle = secondName(
      firsts,
      pairs.map(([, translated]) => translated),
    );
    if (secondTitle) builder.translateSection(secondTitle);
    [this.#openTitle, this.#isWaiting] = [title, false];
    return { ...(machine?.facts ?? (this.#hasCodes && own)), equipmentCode };
  }

  /** The headings that no check has come under yet. */
  waiting(): Heading[] {
    return this.#isWaiting ? this.#headings : [];
  }

  #startUnder(row: Row, cells: Cells): void {
    const { builder } = this.#context;
    this.#codes.startUnder(cells.equipmentCode);
    if (this.#hasCodes) putOnMachine(builder, row, cells);
    builder.mark(row, 'section');
  }
}
