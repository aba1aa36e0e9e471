import { columnOf } from '../cells/columns.ts';
import { isMarkedHeading, isNote, marginRole } from '../cells/margins.ts';
import { readPrompt } from '../cells/prompts.ts';
import { namesMeasure } from '../cells/units.ts';
import { MACHINE_COLUMNS } from '../equipment/machine-columns.ts';
import { filledFields, type Line, spanAt } from '../mapping/lines.ts';
import type { Block, FieldRole, LineRole } from '../mapping/mapping.ts';
import { isUnitSign } from '../read/stacked-names.ts';
import { filled } from '../texts.ts';
import type { Pointed } from './down.ts';
import { isTimeTitle } from './entries.ts';
import { type Across, MARGIN, SAID } from './find-across.ts';
import { isAmong, isSameLine, titlesOver } from './header.ts';

import { countsUp, isFormFields, isLimit, isNumber, isWords, mostly, shaped } from './shapes.ts';

const SAMPLED_ROWS = 20;

type Roles = Pick<Block, 'lines' | 'fields' | 'second' | 'usualKind'>;

/** The roles of a block whose fields are rows and whose lines are columns. */
export function rolesAcross(rows: Line[], found: Across, pointed: Pointed): Roles {
  const across = around(rows, found, pointed);
  const { header, checksAt, entries } = across;
  const fields: Block['fields'] = {};
  for (const row of rows) {
    const role = pointed.fields.has(row.index)
      ? pointed.fields.get(row.index)
      : rowRole(row, across);
    if (role) fields[row.index] = role;
  }
  const tiers = rows.filter(
    ({ index }) => fields[index] === 'check' || fields[index] === 'section',
  );
  const [top, inner] = tiers;
  if (entries && top && inner && !pointed.fields.has(top.index)) fields[top.index] = 'section';

  const said = header.filter(({ index }) => fields[index] !== 'skip');
  const lines: Block['lines'] = {};
  for (const column of filledFields(rows)) {
    const title = titlesOver(tiers, column).at(-1) ?? '';
    const isMargin =
      isAmong(MARGIN, title) || marginRole([title]) || (isTimeTitle(title) && !namesMeasure(title));
    const isCheck = !isMargin && said.some(({ cells }) => cells[column]);
    const role = column < checksAt ? sideRole(column, rows, across) : isCheck ? 'check' : 'skip';
    lines[column] = pointed.lines.has(column) ? (pointed.lines.get(column) ?? 'check') : role;
  }
  const { second } = pointed;
  const answers = [...(entries ?? [])]
    .slice(0, SAMPLED_ROWS)
    .flatMap(({ cells }) => filled(cells.slice(checksAt)));
  const isMeasured = entries && !mostly(answers, shaped('prompt'));
  return { lines, fields, ...(second && { second }), ...(isMeasured && { usualKind: 'reading' }) };
}

/** Names that were pointed at away from the header that was found are the header instead. */
function around(rows: Line[], found: Across, { fields }: Pointed): Across {
  const names = rows.filter(({ index }) => fields.get(index) === 'check');
  const last = names.at(-1);
  if (!last || names.some((row) => found.header.includes(row))) return found;
  const entries = new Set(rows.filter(({ index }) => index > last.index));
  return { header: names, checksAt: found.checksAt, entries };
}

function rowRole(row: Line, across: Across): FieldRole | undefined {
  if (across.header.includes(row)) return headerRole(row, across);
  if (row.index > (across.header[0]?.index ?? 0)) return bodyRole(row, across);
  return marginRole(row.cells) ? 'skip' : 'title';
}

/** What a whole header row gives, by its name at the side or by what is in it. */
function headerRole(row: Line, { checksAt, header }: Across): FieldRole {
  if (row === header[0]) return 'check';
  const named = columnOf(filled(row.cells.slice(0, checksAt)).at(-1) ?? '');
  const said = SAID.find((role) => role === named);
  if (said) return said;
  const isNumbering = row.cells[checksAt - 1]
    ? countsUp(filled(row.cells).slice(0, 5))
    : filled(row.cells).length > 12 && countsUp(filled(row.cells));
  // A hidden row under the names holds a program's tags for them.
  if (row.isHidden || isNumbering) return 'skip';
  const cells = filled(row.cells.slice(checksAt)).filter((cell) => !shaped('blank')(cell));
  const isLimits = cells.every((cell) => /\d/.test(cell) || readPrompt(cell)?.part === undefined);
  // A limit among unknown words is still one, and will be asked about.
  const isWordedLimit = (cell: string): boolean => /\p{L} ?\d{2}|\p{L} \d/u.test(cell);

  if (
    (isLimits && mostly(cells, isLimit)) ||
    (cells.some(isLimit) && mostly(cells, (cell) => isLimit(cell) || isWordedLimit(cell)))
  )
    return 'standard';
  const units = cells.filter(shaped('unit'));
  const isUnits = cells.every((cell) => cell.length <= 12) && units.length * 3 >= cells.length * 2;
  return isUnits && units.some(isUnitSign) ? 'unit' : 'check';
}

function bodyRole(row: Line, { header, checksAt, entries }: Across): FieldRole | undefined {
  if (entries?.has(row)) return 'result';
  const texts = filled(row.cells);
  const isMargin = marginRole(row.cells) || isFormFields(row.cells) || isNote(texts[0] ?? '');
  if (isMargin || header.some((tier) => isSameLine(tier, row))) return 'skip';
  if (entries) return texts.filter(isWords).length < 2 ? 'skip' : undefined;
  const side = filled(row.cells.slice(0, checksAt)).join();
  if (!side) return undefined;
  if (texts.every(shaped('round'))) return 'skip';
  const reach = spanAt(row, row.cells.findIndex(Boolean))?.lastField ?? 0;
  const isHeading =
    (texts.length === 1 && reach >= checksAt) || (/[:：、】]/.test(side) && isMarkedHeading(side));
  return isHeading ? 'machineGroup' : 'machine';
}

/** A column at the side names the rounds or the machines, or gives a fact about each machine. */
function sideRole(column: number, rows: Line[], { header, entries, checksAt }: Across): LineRole {
  if (entries) return 'header';
  const hasCodes = header.some(({ cells }) =>
    cells.some((cell) => columnOf(cell) === 'equipmentCode'),
  );
  const fact = MACHINE_COLUMNS.find(
    (each) => each === columnOf(titlesOver(header, column).at(-1) ?? ''),
  );
  if (fact && hasCodes) return fact;
  const cells = filled(rows.filter((row) => !header.includes(row)).map((row) => row.cells[column]));
  return column < checksAt - 1 && cells.filter(isNumber).length * 2 >= cells.length
    ? 'skip'
    : 'header';
}
