import { isRowNumber, marginRole } from '../cells/margins.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import type { Line } from '../mapping/lines.ts';
import type { Block, LineRole } from '../mapping/mapping.ts';
import { isCheckRole } from '../mapping/mapping.ts';
import { Fields } from '../read/fields.ts';
import { SAYS_HOW } from '../read/line-checks.ts';
import { distinct, filled } from '../texts.ts';
import { mostly } from './shapes.ts';

/** A list of checks whose fields are known, while its lines are being guessed from the top. */
export class Table {
  readonly lines: Line[];
  readonly header: Line[];
  readonly fields: Fields;
  /** Of the lines so far. */
  readonly roles: LineRole[] = [];
  /** The innermost field that names a check. */
  readonly name: number;
  readonly body: Line[];
  readonly secondFields: number[];
  /** Where most checks have something beside their names, a bare name is seldom a check. */
  readonly isFull: boolean;
  /** What sort of line it is depends on its first language alone, and not on its machine's code. */
  readonly #ignored: number[];
  /** The text of the last heading so far. */
  heading = '';
  /** Whether the last line was prompts that are printed once, or one of the bare names under them. */
  isUnderCaption = false;

  constructor(lines: Line[], header: Line[], block: Block) {
    this.lines = lines;
    this.header = header;
    this.fields = new Fields(block);
    this.name = this.fields.of('check').at(-1) ?? 0;
    this.secondFields = block.second?.fields ?? [];
    this.#ignored = [...this.secondFields, ...this.fields.of(...MACHINE_COLUMNS, 'skip')];
    const top = header.at(-1)?.index ?? -1;
    this.body = lines.filter(({ index, cells }) => index > top && !marginRole(cells));
    const telling = this.fields.of('prompt', 'result', 'instructions', ...SAYS_HOW);
    this.isFull = !mostly(this.body, ({ cells }) => !telling.some((field) => cells[field]));
  }

  add(line: Line, role: LineRole): void {
    const texts = filled(line.cells);
    const isCaption =
      role === 'header' &&
      !this.header.includes(line) &&
      this.promptsOf(line).length === texts.length;
    const goesOn = isCheckRole(role) && !line.afterGap && texts.length === 1;
    this.isUnderCaption = isCaption || (this.isUnderCaption && goesOn);
    if (role === 'section') this.heading = texts[0] ?? '';
    this.roles.push(role);
  }

  textsOf({ cells }: Line): string[] {
    return distinct(
      cells.filter((cell, field) => !this.#ignored.includes(field) && !isRowNumber(cell)),
    );
  }

  promptsOf({ cells }: Line): string[] {
    return filled(this.fields.of('prompt').map((field) => cells[field]));
  }

  /** Whether a line comes straight after a check. */
  followsCheck(at: number): boolean {
    const before = this.roles[at - 1];
    return !!before && (isCheckRole(before) || before === 'list') && !this.lines[at]?.afterGap;
  }
}
