import { isMeasured } from '../cells/limits.ts';
import { isHeading, isMarkedHeading, isNote, isRowNumber, marginRole } from '../cells/margins.ts';
import { namesMeasure } from '../cells/units.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { LineRole } from '../mapping/mapping.ts';
import { SAYS_HOW, TELLS_APART } from '../read/line-checks.ts';
import { filled } from '../texts.ts';
import { mostly, stemOf } from './shapes.ts';
import type { Table } from './table.ts';

// A line with one text is a heading, a note, or a check with nothing beside it. It becomes a heading
// unasked only where something sets it apart, since a check that does is lost.

const SAMPLED_LINES = 60;

/** The "3" of "3. Fire exits clear". */
export function listNumber(text = ''): string | undefined {
  return /^\d{1,3}(?=(?:[.、)] ?| )\p{L})/u.exec(text)?.[0];
}

export function roleAlone(table: Table, at: number, text: string): LineRole {
  const line = table.lines[at] as Line;
  // A star before a numbered check marks it as important, and makes no footnote of it.
  if (isNote(text) && !line.cells.some(isRowNumber)) return 'note';
  const heading = isHeading(text) ? 'section' : 'note';
  return (
    byPlace(table, at, text, heading) ??
    byNumbers(table, at, text) ??
    byNeighbours(table, at, text, heading)
  );
}

/** A text that is merged across the answers, or is not where the names are. */
function byPlace(table: Table, at: number, text: string, heading: LineRole): LineRole | undefined {
  const { fields, name } = table;
  const [line, next] = table.lines.slice(at, at + 2) as [Line, Line?];
  const isOverHeading =
    next && (next.afterGap || table.textsOf(next).length === 1 || marginRole(next.cells));
  if (at === 0 && isOverHeading && !listNumber(text)) return 'title';
  const field = line.cells.indexOf(text);
  const reach = spanAt(line, field)?.lastField ?? field;
  if (fields.of(...TELLS_APART).includes(field) || fields.of('check').indexOf(field) > 0)
    return 'check';
  if (field > name) return table.saysMore(line) ? 'unsure' : 'skip';
  const covers = (other: number): boolean => field <= other && other <= reach;
  const isWider =
    reach > table.nameReach && fields.of('prompt', 'result', 'machine', ...SAYS_HOW).some(covers);
  const isBanner = isWider || fields.of('number').some(covers);
  if (fields.of('section').includes(field) && !covers(name)) return 'section';
  return isBanner || !fields.of('check').some(covers) ? heading : undefined;
}

/** Where checks are numbered, headings are not, or as "2" over "2.1". Elsewhere it is the other way. */
function byNumbers(
  { lines, body, fields, name }: Table,
  at: number,
  text: string,
): LineRole | undefined {
  const [field = -1] = fields.of('number');
  const numberOf = (line?: Line): string | undefined =>
    line?.cells[field]?.replace(/\.0?$/, '') ?? listNumber(line?.cells[name]);
  const [own, below] = [numberOf(lines[at]), numberOf(lines[at + 1])];
  if (!own && !below) return undefined;
  if (!mostly(body.slice(0, SAMPLED_LINES), numberOf))
    return own && !below && lines[at + 1] && field < 0 && /^\d+[.、)]/.test(text) && isHeading(text)
      ? 'section'
      : undefined;
  if (own && below?.startsWith(`${own}.`)) return 'section';
  const isOver = !own || !/\d/.test(own);
  const isGrouped = fields.of('section', 'equipment').length > 0;
  return below && isOver && !isGrouped && (own || !isMeasured(text)) ? 'section' : 'check';
}

function byNeighbours(table: Table, at: number, text: string, heading: LineRole): LineRole {
  const { fields, roles, isFull } = table;
  const [line, next] = table.lines.slice(at, at + 2) as [Line, Line?];
  const hasPrompts = isFull && fields.of('prompt').length > 0;
  if (!next || fields.of('section', 'equipment').length > 0) return hasPrompts ? 'unsure' : 'check';
  const isAsked = /[?？]\s*$/.test(text) || (heading === 'note' && line.cells.some(isRowNumber));
  if (isAsked || (table.isUnderCaption && !line.afterGap)) return 'check';
  const isFuller = table.textsOf(next).length > 1;
  const isFollowed = !marginRole(next.cells) && (!next.afterGap || isFuller);
  // "Hall B", after the heading "Hall A".
  const isLikeHeading = table.heading !== '' && stemOf(table.heading) === stemOf(text);
  if (isFollowed && (isLikeHeading || isMarked(table, text))) return 'section';
  const hasFigure = isMeasured(text) || (/\d/.test(text) && /\(/.test(text) && namesMeasure(text));
  const mayHead = isFollowed && !hasFigure;
  const opens = mayHead && !table.followsCheck(at);
  if (!isFull) {
    const isSetApart =
      (line.afterGap && !isSpacedOut(table)) || (isFuller && !line.cells.some(isRowNumber));
    return opens && isSetApart && roles[at - 1] !== 'section' && isHeading(text)
      ? 'section'
      : 'check';
  }
  if (opens || (mayHead && fields.of('kind').some((kind) => next.cells[kind]))) return heading;
  // A sentence among prompts tells the operator something, unless it says how a thing should be.
  const isStatement = hasFigure || /^\S*\d|\b(is|are) \S+( \S+)?$/.test(text);
  if (hasPrompts && isFollowed && !isHeading(text) && !isStatement) return 'note';
  return hasPrompts || (mayHead && isHeading(text)) ? 'unsure' : 'check';
}

/** A gap sets nothing apart on a form that has one before most lines. */
function isSpacedOut({ body }: Table): boolean {
  return mostly(body.slice(0, SAMPLED_LINES), ({ afterGap }) => afterGap);
}

/** Nor do capitals on a form that is all in capitals. */
function isMarked({ body, name }: Table, text: string): boolean {
  const names = (): string[] =>
    filled(body.slice(0, SAMPLED_LINES).map(({ cells }) => cells[name]));
  const isAlike = (other: string): boolean =>
    isMarkedHeading(other) || (/\p{Lu}/u.test(other) && !/\p{Ll}/u.test(other));
  return isMarkedHeading(text) && !mostly(names(), isAlike);
}
