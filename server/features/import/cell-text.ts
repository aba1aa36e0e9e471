import { type CellObject, SSF } from '@e965/xlsx';

export interface CellContext {
  /** The workbook counts its days from 1904, as those of old Macs do. */
  is1904: boolean;
  /** The sheet has typed decimal commas, beside which "1.125" could be read as 1125. */
  pointMayGroup: boolean;
}

/** A piece of a number format: a literal, a width or a fill, a tag, digits, or one character. */
const PIECE =
  /"[^"]*"|[\\_*].|\[[^\]]*\]|general|\.?[0#?][0#?.,]*(?:e[+-]0+| [#?]+\/[\d#?]+|\/[\d#?]+)?|./gis;
const DIGITS = /^(general|\.?[0#?])/i;
const DAY_MS = 86_400_000;
/** Days from the start of the usual calendar to the start of 1904, and to that of 1970. */
const [DAYS_TO_1904, DAYS_TO_1970] = [1462, 25_569];
const LAST_DAY = 2_958_465;

/** What a person sees in a workbook's cell, but with a number neither rounded nor grouped. */
export function cellText(cell: CellObject, context: CellContext): string {
  const format = String(cell.z ?? 'General');
  if (cell.t === 'e') return cell.w ?? '#N/A';
  if (cell.t === 'z' || cell.v === undefined) return '';
  if (typeof cell.v === 'string') return withLiterals(cell.v, format);
  if (typeof cell.v !== 'number') return String(cell.v);
  if (!Number.isFinite(cell.v)) return '#NUM!';
  return SSF.is_date(format)
    ? dateText(cell.v, format, context.is1904)
    : numberText(cell.v, format, context.pointMayGroup);
}

/** A number just as its format shows it, or nothing if the library cannot follow the format. */
export function formatted(value: number, format: string): string | undefined {
  try {
    return SSF.format(format, value);
  } catch {
    return undefined;
  }
}

/** A format has up to four sections: for positive numbers, negative ones, zero and text. */
function sectionsOf(format: string): string[][] {
  const sections: string[][] = [[]];
  for (const piece of format.match(PIECE) ?? []) {
    if (piece === ';') sections.push([]);
    else sections.at(-1)?.push(piece);
  }
  return sections;
}

function literal(piece: string): string {
  if (piece.startsWith('"')) return piece.slice(1, -1);
  if (piece.startsWith('\\')) return piece.slice(1);
  // Of the tags, only a currency shows: [$€-407].
  return /^[_*[]/.test(piece) ? (/^\[\$([^-\]]*)/.exec(piece)?.[1] ?? '') : piece;
}

function withLiterals(text: string, format: string): string {
  const section = text && format.includes('@') ? sectionsOf(format).at(-1) : undefined;
  if (!section?.includes('@')) return text;
  return section.map((piece) => (piece === '@' ? text : literal(piece))).join('');
}

/**
 * The format's words and its percent sign, around all the digits of the value. The first section
 * with digits serves for every value, since the others hide a zero or show a minus as a colour.
 */
function numberText(value: number, format: string, pointMayGroup: boolean): string {
  const isDigits = (piece: string): boolean => DIGITS.test(piece);
  const sections = sectionsOf(format);
  const section = sections.find((pieces) => pieces.some(isDigits)) ?? ['0'];
  const runs = section.filter(isDigits);
  if (sections.length > 1 || runs.length > 1 || section !== sections[0]) {
    const shown = formatted(value, format) ?? '';
    // "Yes";;"No" gives a word, and 000-0000 a telephone number.
    if (/\p{L}/u.test(shown) && !/\d/.test(shown)) return shown;
    if (runs.length > 1 && Number.isInteger(value) && shown) return shown;
  }
  if (runs.length > 1) return digitsOf(value, '0', pointMayGroup);
  const scaled = section.includes('%') ? value * 100 : value;
  return section
    .map((piece) => (isDigits(piece) ? digitsOf(scaled, piece, pointMayGroup) : literal(piece)))
    .join('');
}

function digitsOf(value: number, run: string, pointMayGroup: boolean): string {
  // Each comma after the digits shows the value in thousands.
  const scale = 1000 ** (run.length - run.replace(/,{1,4}$/, '').length);
  // A spreadsheet shows 15 digits, and so hides the binary noise of its formulas.
  const digits = String(Number((Math.abs(value) / scale).toPrecision(15)));
  const width = /^0*/.exec(run)?.[0].length ?? 0;
  const padded = digits.replace(/^\d+/, (whole) => whole.padStart(width, '0'));
  const mayBeGrouped = pointMayGroup && /^[1-9]\d{0,2}\.\d{3}$/.test(padded);
  return `${value < 0 ? '-' : ''}${padded}${mayBeGrouped ? '0' : ''}`;
}

/** In one order of day and month, whichever the format has. */
function dateText(days: number, format: string, is1904: boolean): string {
  if (days < 0 || days > LAST_DAY) return '#DATE';
  if (/\[h+\]/i.test(format)) return formatted(days, '[hh]:mm') ?? '#DATE';
  const sinceEpochMs = (days + (is1904 ? DAYS_TO_1904 : 0) - DAYS_TO_1970) * DAY_MS;
  const iso = new Date(Math.round(sinceEpochMs / 60_000) * 60_000).toISOString();
  const [day, time] = [iso.slice(0, 10), iso.slice(11, 16)];
  if (Number(day.slice(0, 4)) > 1904) return time === '00:00' ? day : `${day} ${time}`;
  // At the start of the calendar lie times of day, and small numbers formatted as days or seconds.
  return /h/i.test(format) ? time : (formatted(days, format) ?? '#DATE');
}
