import { type CellObject, SSF } from '@e965/xlsx';
import { exactDigits, unrounded } from './number-text.ts';

export interface CellContext {
  /** The workbook counts its days from 1904, as those of old Macs do. */
  is1904: boolean;
  /** In this sheet, "1.125" could be read as 1125. */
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
/** Excel's own limit. */
const MAX_FORMAT_LENGTH = 255;
/** A spreadsheet keeps 15 digits of a number, and has already made zeros of any more. */
const TOO_MANY_DIGITS = 1e15;

/** What a person sees in a workbook's cell, but with a number neither rounded nor grouped. */
export function cellText(cell: CellObject, { is1904, pointMayGroup }: CellContext): string {
  const { v: value } = cell;
  if (cell.t === 'e') return cell.w ?? '#N/A';
  if (cell.t === 'z' || value === undefined || value === null) return '';
  const format = formatOf(cell);
  if (typeof value === 'string') return withLiterals(value, format ?? '');
  if (typeof value !== 'number') return String(value);
  if (!Number.isFinite(value)) return '#NUM!';
  if (format === undefined) return unrounded(cell.w ?? '', value, pointMayGroup);
  return isDate(format)
    ? dateText(value, format, is1904)
    : numberText(value, format, pointMayGroup);
}

/** A code is taken just as it is shown, so that one that became 1.00E+05 can be asked about. */
export function codeText(cell: CellObject, context: CellContext): string {
  if (cell.t !== 'n' || typeof cell.v !== 'number') return cellText(cell, context);
  if (cell.v >= TOO_MANY_DIGITS) return SSF.format('0.00000E+00', cell.v);
  const format = formatOf(cell) ?? '';
  const isPlain = /^(general|@)$/i.test(format) || isDate(format);
  return isPlain || !cell.w ? cellText(cell, { ...context, pointMayGroup: false }) : cell.w;
}

/** The library does not name the formats that East Asian Excels have built in, but it applies them. */
function formatOf({ z, w = '', t }: CellObject): string | undefined {
  if (typeof z === 'string') return z.length > MAX_FORMAT_LENGTH ? undefined : z;
  if (t !== 'n') return undefined;
  if (/^\d+\/\d+\/\d+$/.test(w)) return 'm/d/yy';
  return /^\d+:\d\d:\d\d$/.test(w) ? 'h:mm' : undefined;
}

/** The library takes the letters of `0 mm` for months, and does not know the weekday `aaa`. */
function isDate(format: string): boolean {
  if (format === 'General') return false;
  const [pieces = []] = sectionsOf(format);
  if (pieces.some((piece) => /^[0#?]/.test(piece))) return false;
  return SSF.is_date(format) || /^(\[[^\]]*\])*a{3}/.test(format);
}

/** A number just as its format shows it, or nothing if the library cannot follow the format. */
function formatted(value: number, format: string): string | undefined {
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
  if (runs.length > 1) return exactDigits(value, 0, pointMayGroup);
  const scaled = section.includes('%') ? value * 100 : value;
  return section
    .map((piece) => (isDigits(piece) ? digitsOf(scaled, piece, pointMayGroup) : literal(piece)))
    .join('');
}

function digitsOf(value: number, run: string, pointMayGroup: boolean): string {
  // Each comma after the digits shows the value in thousands.
  const scale = 1000 ** (run.length - run.replace(/,{1,4}$/, '').length);
  return exactDigits(value / scale, /^0*/.exec(run)?.[0].length ?? 0, pointMayGroup);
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
