import { oneLine } from '../../checks/plain.ts';
import type { DraftBuilder } from '../draft-builder.ts';
import { joinNames, type Row } from '../sheet.ts';
import { type Cells, readExtras, unreadDoubts } from '../table-cells.ts';

const MAX_NESTED_HEADINGS = 3;

interface Heading {
  title: string;
  secondTitle?: string;
  row: Row;
}

/** Opens a block's sections, from its headings and from the names beside its checks. */
export class Sections {
  /** An export names its sections outright, and its machines only for the register. */
  hasOwnRows = false;
  readonly #builder: DraftBuilder;
  #headings: Heading[] = [];
  /** Whether no check has come since the last heading. */
  #isWaiting = false;
  /** Whether the headings stand in for a section that the checks under them leave blank. */
  #standsIn = false;
  #openTitle: string | undefined;

  constructor(builder: DraftBuilder) {
    this.#builder = builder;
  }

  /** Headings in a row are nested: a room, then a panel in it. */
  addHeading(row: Row, text: string, secondTitle?: string): void {
    if (!this.#isWaiting) this.#headings = [];
    const tooMany = this.#headings.length === MAX_NESTED_HEADINGS && this.#headings.shift();
    if (tooMany) this.#builder.askUnread(tooMany.row);
    this.#headings.push({ title: text.replace(/(?<=.)[:：]$/, ''), secondTitle, row });
    this.#isWaiting = true;
    this.#builder.mark(row, 'section');
  }

  /** An exported section's row, which says all there is to say of it. */
  addExact(row: Row, title: string, cells: Cells, second: Cells): void {
    const { guidance, unread } = readExtras(cells);
    for (const doubt of unreadDoubts(unread)) this.#builder.ask(doubt, row.source);
    const section = {
      title,
      secondTitle: second.section ?? second.check,
      instructions: cells.instructions,
      secondInstructions: second.instructions,
      secondCriticalInstruction: second.criticalInstruction,
      ...guidance,
    };
    this.#builder.startSection(section, row.source, true);
    this.#builder.mark(row, 'section');
    this.#headings = [{ title, row }];
    this.#openTitle = oneLine(title);
    [this.#isWaiting, this.#standsIn, this.hasOwnRows] = [false, true, true];
  }

  /** The names of the headings that the next check is under, given the section beside it. */
  headingsOver(section: string | undefined): Heading[] {
    if (this.#isWaiting) this.#standsIn = !section;
    else if (section && this.#standsIn) this.#headings = [];
    return this.#headings;
  }

  /** Goes on with the open section if it has this title. */
  open(title: string, secondTitle?: string): void {
    const source = this.#isWaiting ? this.#headings.at(-1)?.row.source : undefined;
    if (source || joinNames([title]) !== this.#openTitle)
      this.#builder.startSection({ title }, source);
    if (secondTitle) this.#builder.translateSection(secondTitle);
    this.#openTitle = joinNames([title]);
    this.#isWaiting = false;
  }

  /** A heading with nothing under it may have been a check. */
  end(): void {
    for (const { row } of this.#isWaiting ? this.#headings : []) this.#builder.askUnread(row);
  }
}
