import { plain } from '../../checks/plain.ts';
import { kindOf } from '../columns.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { isMeasured } from '../limits.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block, LineRole } from '../mapping/mapping.ts';
import { isHeading, isMarkedHeading, isNote, isRowNumber, marginRole } from '../margins.ts';
import { isBarePrompt } from '../prompts.ts';
import { Fields } from '../read/fields.ts';
import { SAYS_HOW } from '../read/line-checks.ts';
import { isScheduleType } from '../read/schedules.ts';
import { distinct, filled, folded } from '../sheet.ts';
import { isShiftName } from '../times.ts';
import { isSameLine, namesRounds } from './header.ts';
import { isFormFields, isName } from './shapes.ts';

/** So few lines after a signature's are part of it. */
const SIGN_OFF_LINES = 4;

/** Says what each line of a list of checks is, once its fields are known. */
export class LineGuesser {
  readonly #lines: Line[];
  readonly #header: Line[];
  readonly #fields: Fields;
  /** What sort of line it is depends on its first language alone, and not on its machine's code. */
  readonly #ignored: number[];
  /** Where nearly every check has something beside its name, a bare name is seldom a check. */
  readonly #isFull: boolean;
  readonly #roles: LineRole[] = [];

  constructor(lines: Line[], header: Line[], block: Block) {
    this.#lines = lines;
    this.#header = header;
    this.#fields = new Fields(block);
    this.#ignored = [
      ...(block.second?.fields ?? []),
      ...this.#fields.of(...MACHINE_COLUMNS, 'skip'),
    ];
    const top = header.at(-1)?.index ?? -1;
    const body = lines.filter(({ index, cells }) => index > top && !marginRole(cells));
    const telling = this.#fields.of('prompt', 'result', 'instructions', ...SAYS_HOW);
    const told = body.filter(({ cells }) => telling.some((field) => cells[field]));
    this.#isFull = told.length * 2 >= body.length;
  }

  guess(pointed: Map<number, LineRole | undefined>): Block['lines'] {
    const roles: Block['lines'] = {};
    for (const [at, line] of this.#lines.entries()) {
      const role = pointed.has(line.index)
        ? (pointed.get(line.index) ?? 'check')
        : this.#roleAt(at, line);
      this.#roles.push(role);
      roles[line.index] = role;
    }
    return roles;
  }

  #textsOf({ cells }: Line): string[] {
    const own = cells.filter((cell, field) => !this.#ignored.includes(field) && !isRowNumber(cell));
    return distinct(filled(own));
  }

  #roleAt(at: number, line: Line): LineRole {
    const [top] = this.#header;
    if (this.#header.some((tier) => isSameLine(tier, line)) || namesRounds(line)) return 'header';
    if (top && line.index < top.index) return this.#roleAbove(at, line);
    const cells = this.#fields.textsIn(this.#fields.unmerged(line));
    const type = kindOf(cells.kind ?? '');
    if (type === 'section') return 'section';
    if (type === 'checklist' || isScheduleType(cells.kind)) return 'title';
    const saysHow = SAYS_HOW.some((role) => cells[role]);
    const isBody =
      type || (cells.check && saysHow && !/[:：_]/.test(cells.check) && !this.#isSignOff(at));
    if (!isBody && (marginRole(line.cells) || this.#isSignOff(at))) return 'skip';

    const texts = this.#textsOf(line);
    const [text] = texts;
    if (text === undefined) {
      if (cells.equipmentCode && !cells.check) return 'section';
      const isTranslated = this.#ignored.some(
        (field) => line.cells[field] && !this.#fields.of('skip').includes(field),
      );
      return cells.check || isTranslated ? 'check' : 'skip';
    }
    const printed = filled(this.#fields.of('prompt').map((field) => line.cells[field]));
    if (texts.length === 1 && printed.length === 0) return this.#roleAlone(at, line, text);
    if (this.#isAnswers(line)) {
      const next = this.#lines[at + 1];
      const isCaption =
        !this.#follows(at) && next && !next.afterGap && this.#textsOf(next).length === 1;
      return isCaption && texts.every(isBarePrompt) ? 'header' : 'check';
    }
    const isList =
      texts.every(isName) && texts.filter((each) => stemOf(each) === stemOf(text)).length > 3;
    if (isList && !cells.standard) return 'list';
    // "Chiller 1 | Recycle mode | Yes/No" opens a block of its own.
    const hasCaption =
      line.afterGap &&
      isName(printed[0]) &&
      isBarePrompt(printed[1] ?? '') &&
      /\//.test(printed[1] ?? '');
    return hasCaption && isHeading(text) ? 'section' : 'check';
  }

  /** With a header over each of several tables, the line above each names its section. */
  #roleAbove(at: number, line: Line): LineRole {
    const [top] = this.#header;
    const texts = filled(line.cells);
    if (marginRole(line.cells)) return 'skip';
    if (isNote(texts.join())) return 'note';
    const isRepeated = top && this.#lines.filter((each) => isSameLine(each, top)).length > 1;
    const isLast = this.#lines[at + 1] === top && texts.length === 1 && !isFormFields(line.cells);
    return isRepeated && isLast && this.#fields.of('section').length === 0 ? 'section' : 'title';
  }

  #isAnswers({ cells }: Line): boolean {
    const answers = this.#fields.of('prompt');
    return answers.length > 0 && cells.every((_, field) => answers.includes(field));
  }

  /** Whether the line comes straight after a check. */
  #follows(at: number): boolean {
    const before = this.#roles[at - 1];
    const isAsked = before === 'check' || before === 'unsure' || before === 'list';
    return isAsked && !this.#lines[at]?.afterGap;
  }

  /** The shifts' names at the foot of a form, and what comes after a signature there. */
  #isSignOff(at: number): boolean {
    const line = this.#lines[at];
    const from = Math.max(this.#lines.length - SIGN_OFF_LINES, 0);
    if (
      !line ||
      at < from ||
      filled(line.cells).some((cell) => /\d/.test(cell) || isBarePrompt(cell))
    )
      return false;
    const signs = ({ cells }: Line): boolean =>
      filled(cells).every(isShiftName) || marginRole(cells) === 'signature';
    const first = this.#roles.indexOf('check');
    return (
      first >= 0 &&
      this.#lines
        .slice(Math.max(from, first + 1), at + 1)
        .some((each) => signs(each) && this.#roles[this.#lines.indexOf(each)] !== 'check')
    );
  }

  /** A line with one text: a heading, a note, or a check with nothing beside it. */
  #roleAlone(at: number, line: Line, text: string): LineRole {
    const fields = this.#fields;
    const next = this.#lines[at + 1];
    const field = line.cells.indexOf(text);
    const name = fields.of('check').at(-1) ?? 0;
    const number = line.cells[fields.of('number')[0] ?? -1] ?? '';
    // A star before a numbered check marks it as important, and makes no footnote of it.
    if (isNote(text) && !isRowNumber(number)) return 'note';
    const heading = isHeading(text) ? 'section' : 'note';
    const isTop =
      at === 0 &&
      next &&
      (next.afterGap || this.#textsOf(next).length === 1 || marginRole(next.cells));
    if (isTop && listNumber(line) === undefined && this.#header.length === 0) return 'title';
    if (field > name) return fields.of(...SAYS_HOW, 'part').includes(field) ? 'check' : 'skip';
    const span = spanAt(line, field);
    const reach = span?.lastField ?? field;
    const isBanner = fields
      .of('prompt', 'result', 'machine', ...SAYS_HOW)
      .some((other) => other > name && other <= reach);
    if (isBanner) return heading;
    const isInNames = fields.of('check').some((other) => other >= field && other <= reach);
    if (!isInNames || (field < name && fields.of('number').includes(field)))
      return fields.of('section').includes(field) ? 'section' : heading;
    if (fields.of('section', 'equipment').length > 0 || !next)
      return this.#isFull && fields.of('prompt').length > 0 ? 'unsure' : 'check';

    const numberBelow = next.cells[fields.of('number')[0] ?? -1];
    if (numberBelow && !next.afterGap) {
      const isOver =
        !number || numberBelow.startsWith(`${number.replace(/\.$/, '')}.`) || !/\d/.test(number);
      return isOver && !isMeasured(text) ? heading : 'check';
    }
    if (isRowNumber(number) || listNumber(next) === (listNumber(line) ?? NaN) + 1) return 'check';
    if (this.#isUnderCaption(at)) return 'check';
    const isFollowed =
      !marginRole(next.cells) && (!next.afterGap || this.#textsOf(next).length > 1);
    if (isMarkedHeading(text) && isFollowed && this.#isRarelyMarked()) return 'section';
    const opens = !this.#follows(at) && isFollowed && !isMeasured(text);
    if (!this.#isFull) {
      const isSetApart = line.afterGap || this.#textsOf(next).length > 1;
      return opens && isSetApart && this.#roles[at - 1] !== 'section' && isHeading(text)
        ? 'section'
        : 'check';
    }
    if (opens || (fields.of('kind').some((kind) => next.cells[kind]) && !isMeasured(text)))
      return heading;
    if (isFollowed && this.#isLikeHeading(text)) return 'section';
    if (!isHeading(text) && isFollowed && !/^\S*\d/.test(text) && fields.of('prompt').length > 0)
      return 'note';
    return fields.of('prompt').length > 0 || (isHeading(text) && !isMeasured(text) && isFollowed)
      ? 'unsure'
      : 'check';
  }

  #isUnderCaption(at: number): boolean {
    let above = at - 1;
    while (this.#follows(above + 1) && this.#textsOf(this.#lines[above] as Line).length === 1)
      above -= 1;
    const line = this.#lines[above];
    return (
      !!line &&
      !this.#lines[above + 1]?.afterGap &&
      this.#roles[above] === 'header' &&
      this.#isAnswers(line) &&
      filled(line.cells).every(isBarePrompt)
    );
  }

  /** Capitals mark nothing on a form that is all in capitals. */
  #isRarelyMarked(): boolean {
    const name = this.#fields.of('check').at(-1) ?? 0;
    const names = filled(this.#lines.slice(0, 60).map(({ cells }) => cells[name]));
    return names.filter(isMarkedHeading).length * 2 <= names.length;
  }

  /** "Hall B", after the heading "Hall A". */
  #isLikeHeading(text: string): boolean {
    return this.#roles.some(
      (role, at) =>
        role === 'section' &&
        stemOf(filled(this.#lines[at]?.cells ?? [])[0] ?? '') === stemOf(text),
    );
  }
}

function stemOf(text: string): string {
  return folded(plain(text).replace(/\d+|\b[A-Z]\b/g, ''));
}

/** The 3 of "3. Fire exits clear". */
export function listNumber({ cells }: Line): number | undefined {
  const number = /^\d{1,3}(?=(?:[.、)] ?| )\p{L})/u.exec(filled(cells).join(' '));
  return number && filled(cells).length < 3 ? Number(number[0]) : undefined;
}
