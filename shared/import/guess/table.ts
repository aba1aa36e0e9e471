import { isRowNumber, marginRole } from '../cells/margins.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block, LineRole } from '../mapping/mapping.ts';
import { isCheckRole } from '../mapping/mapping.ts';
import { Fields } from '../read/fields.ts';
import { SAYS_HOW } from '../read/line-checks.ts';
import { distinct, filled } from '../texts.ts';
import { isWords, mostly } from './shapes.ts';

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
  readonly hasTallNames: boolean;
  /** The last field that the names of the fuller lines are merged across. */
  readonly nameReach: number;
  /** How many lines have each text as their only one. */
  readonly #loneCounts = new Map<string, number>();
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
    this.hasTallNames = this.body.some(({ spans }) =>
      spans.some((span) => span.lastLine > span.firstLine),
    );
    for (const [text = '', another] of this.body.map(({ cells }) => filled(cells)))
      if (!another) this.#loneCounts.set(text, (this.#loneCounts.get(text) ?? 0) + 1);
    const fuller = this.body.filter(({ cells }) => filled(cells).length > 1 && cells[this.name]);
    const reaches = fuller
      .map((line) => spanAt(line, this.name)?.lastField ?? this.name)
      .sort((a, b) => a - b);
    this.nameReach = reaches[Math.floor(reaches.length / 2)] ?? this.name;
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

  /** Whether a line with no name has words of its own: not answers, nor "Actual" under each "Plan". */
  saysMore({ cells }: Line): boolean {
    const answers = this.fields.of('result', 'machine', 'skip');
    const [text, another] = cells.filter(
      (cell, field) => isWords(cell) && !answers.includes(field),
    );
    return !!text && (!!another || (this.#loneCounts.get(text) ?? 0) < 2);
  }

  /** Whether a line comes straight after a check. */
  followsCheck(at: number): boolean {
    const before = this.roles[at - 1];
    return !!before && (isCheckRole(before) || before === 'list') && !this.lines[at]?.afterGap;
  }
}
