import { guessBlock } from '../guess/block.ts';
import { isName, isWords, mostly, stemOf } from '../guess/shapes.ts';
import { upright } from '../mapping/areas.ts';
import { filledFields, type Line, linesOf } from '../mapping/lines.ts';
import { type Block, isHeaderRole, type LineRole, roleOfLine } from '../mapping/mapping.ts';
import { Fields, NAMING } from '../read/fields.ts';
import type { Sheet } from '../sheet.ts';
import { distinct, filled, folded } from '../texts.ts';
import { resized, withFieldRoles, withLineRoles } from './tables.ts';

// Two columns of names are parts of one name, or the starts of two tables side by side.

/** A new column with under this share of the old one's names cannot stand alone. */
const ENOUGH_NAMES = 0.7;

interface Columns {
  block: Block;
  header: Line[];
  body: Line[];
}

function columnsOf(sheet: Sheet, block: Block): Columns {
  const lines = linesOf(sheet, block);
  const header = lines.filter(({ index }) => roleOfLine(block, index) === 'header');
  const body = lines.filter(({ index }) => {
    const role = roleOfLine(block, index);
    return !isHeaderRole(role) && (role !== 'title' || index > (header[0]?.index ?? -1));
  });
  return { block, header, body };
}

function textsIn(lines: Line[], field: number): string[] {
  return filled(lines.map(({ cells }) => cells[field]));
}

function isLabel(text: string): boolean {
  return /[:：]$/.test(text);
}

/** With room between them, they have one title, or go "Cell 1 … Cell 44" or "Left: … Right:". */
function areTwins({ header, body }: Columns, first: number, second: number): boolean {
  if (second - first < 2) return false;
  const [own, other] = [textsIn(body, first), textsIn(body, second)];
  const [title, otherTitle] = [first, second].map((at) => folded(textsIn(header, at).join()));
  const stems = new Set(own.map(stemOf));
  return (
    mostly(other, isWords) &&
    // A few signatures or form fields are no column of names.
    distinct(other).length * 2 >= distinct(own).length &&
    ((!!title && title === otherTitle) ||
      mostly(other, (text) => stems.has(stemOf(text)) && !own.includes(text)) ||
      (mostly(own, isLabel) && mostly(other, isLabel)))
  );
}

/** The last field between two that holds answers, units or limits, which end a check. */
function lastAnswer({ block, body }: Columns, first: number, second: number): number | undefined {
  const between = Array.from({ length: second - first - 1 }, (_, at) => first + 1 + at);
  return between.findLast((field) => {
    const role = block.fields[field];
    if (role === 'number' || role === 'skip') return false;
    const isAnswer = role === 'result' || role === 'prompt';
    return isAnswer || mostly(textsIn(body, field), (text) => !isName(text));
  });
}

/** A table for each check that a line has. Each keeps the header, and what was pointed at. */
function split(columns: Columns, names: number[], areSaid = true): Block[] {
  const { block, header, body } = columns;
  const whole = upright(block.area, block.runs);
  // What stands before the first name, such as a number, stands before the others too.
  const lead = Math.max((names[0] ?? 0) - (filledFields(body)[0] ?? 0), 0);
  const starts = names.slice(1).flatMap((name, at) => {
    const before = names[at] ?? 0;
    const answer = lastAnswer(columns, before, name);
    const isTwin = areTwins(columns, before, name);
    if (answer === undefined && !isTwin) return [];
    const isMirrored = isTwin && name - lead > before + 1;
    return isMirrored ? name - lead : Math.max(name - lead, (answer ?? before + 1) + 1);
  });
  if (starts.length === 0) return [];
  // Alone in its piece, "Right:" or "Cell 44 ___" would be taken for a heading or a form's field.
  const isPair = (texts: string[]): boolean =>
    texts.every(isLabel) ||
    (texts.every(isWords) && new Set(texts).size > 1 && new Set(texts.map(stemOf)).size === 1);
  const labelled = body.filter(
    ({ index, cells }) =>
      !block.pointed?.lines.includes(index) && isPair(names.map((field) => cells[field] ?? '')),
  );
  const kept = withLineRoles(block, [
    ...header.map(({ index }): [number, LineRole] => [index, 'header']),
    ...labelled.map(({ index }): [number, LineRole] => [index, 'check']),
  ]);
  const named = areSaid
    ? withFieldRoles(
        kept,
        names.map((field) => [field, 'check']),
      )
    : kept;
  return [whole.left, ...starts].map((left, at) => {
    const right = (starts[at] ?? whole.right + 1) - 1;
    return resized(named, upright({ ...whole, left, right }, block.runs));
  });
}

/** What a block becomes when these fields are said to name its checks. It is still to be guessed again. */
export function withNames(sheet: Sheet, block: Block, fields: number[]): Block[] {
  const columns = columnsOf(sheet, block);
  const textsOf = (at: number[]): string[] => at.flatMap((field) => textsIn(columns.body, field));
  const old = new Fields(block).of('check').filter((field) => !fields.includes(field));
  const [had, has] = [textsOf(old), textsOf(fields)];
  // A selection over whole pairs takes in their answers too.
  const own = fields.filter((field) => {
    const texts = textsOf([field]);
    return mostly(texts, isName) && (fields.length === 1 || distinct(texts).length > 1);
  });
  // A guess at names that hold no words was simply wrong.
  const sure = old.filter(
    (at) => block.pointed?.fields.includes(at) || mostly(textsOf([at]), isWords),
  );
  const names = [...sure, ...own].sort((a, b) => a - b);
  const pieces = block.runs === 'down' && own.length > 0 ? split(columns, names) : [];
  if (pieces.length > 0) return pieces;
  const losesNames =
    mostly(had, isWords) &&
    (!mostly(has, isWords) || distinct(has).length < distinct(had).length * ENOUGH_NAMES);
  const all = losesNames ? [...old, ...fields] : fields;
  return [
    withFieldRoles(
      block,
      all.map((field) => [field, 'check']),
    ),
  ];
}

/** A new table, or one for each pair of names and answers that it has side by side. */
export function inPairs(sheet: Sheet, block: Block): Block[] {
  const columns = columnsOf(sheet, block);
  const fields = filledFields(columns.body);
  const guessed = new Fields(block).of(...NAMING);
  // With no header, the guess may have made nothing of it.
  const names = guessed.length > 0 ? guessed : fields;
  const first = fields.find((field) =>
    fields.some(
      (next) => [field, next].some((at) => names.includes(at)) && areTwins(columns, field, next),
    ),
  );
  if (first === undefined || block.runs !== 'down') return [block];
  const twins = fields.filter((field) => areTwins(columns, first, field));
  // Under a header, the guess knows better which column of a piece has the names.
  const pieces = split(columns, [first, ...twins], columns.header.length === 0);
  return pieces.length > 0 ? pieces.map((piece) => guessBlock(sheet, piece)) : [block];
}
