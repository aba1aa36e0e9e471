import { MAX_CHECKS } from '../../checklists/checklist.ts';
import { isHeading } from '../cells/margins.ts';
import type { DraftBuilder } from '../draft/builder.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import { type Block, type Mapping, roleOfLine } from '../mapping/mapping.ts';
import type { Sheet } from '../sheet.ts';
import { filled, joinNames } from '../texts.ts';
import { BlockReader } from './block.ts';
import { withoutDittos } from './dittos.ts';
import { Fields } from './fields.ts';
import { askUnreadFields, markRows } from './left-over.ts';
import { machinesIn } from './machines.ts';
import type { Heading } from './sections.ts';
import { askWorkedOut } from './worked-out.ts';

const UNNAMED_SHEET = /^(sheet|tabelle|hoja|工作表)? ?\d*$/i;
/** A title that is further above its table is the whole form's. */
const TITLE_ROWS = 3;

/** A block that is read, with its lines. */
export interface Part {
  sheet: Sheet;
  block: Block;
  lines: Line[];
}

export function partsOf(sheets: Sheet[], mapping: Mapping): Part[] {
  return mapping.blocks.flatMap((block) => {
    const sheet = sheets.find(({ name }) => name === block.sheet);
    if (!sheet || mapping.skippedSheets.includes(sheet.name)) return [];
    const hasNames = new Fields(block).of('check').length > 0;
    const needsNone = ({ index }: Line): boolean =>
      ['list', 'section'].includes(roleOfLine(block, index));
    const lines = withoutDittos(block, joinContinued(block, linesOf(sheet, block)));
    return { sheet, block, lines: hasNames ? lines : lines.filter(needsNone) };
  });
}

/** A text that was too long for its cell is often typed on in the next. */
function joinContinued(block: Block, lines: Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const before = joined.at(-1);
    if (!before || roleOfLine(block, line.index) !== 'continued') joined.push(line);
    else {
      line.cells.forEach((text, field) => {
        const space = /^[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}]/u.test(text) ? '' : ' ';
        before.cells[field] = filled([before.cells[field], text]).join(space);
      });
    }
  }
  return joined;
}

/** Reads the parts in order, and stops once there are too many checks. */
export function readParts(
  parts: Part[],
  builder: DraftBuilder,
  file: { title: string; isFrequencyTaken: boolean },
): void {
  let headings: Heading[] = [];
  let ownTitle = '';
  for (const [at, part] of parts.entries()) {
    const { sheet, lines } = part;
    const block = inOneSecondLanguage(part.block, builder);
    const [before, next] = [parts[at - 1], parts[at + 1]].map((other) =>
      other?.sheet === sheet ? other.block : undefined,
    );
    // Tables side by side can be under one title.
    const shared = before?.area.top === block.area.top ? ownTitle : '';
    ownTitle = before || next ? titleOf(part) || shared : '';
    const defaultTitle = ownTitle || (UNNAMED_SHEET.test(sheet.name) ? file.title : sheet.name);
    const { isFrequencyTaken } = file;
    const context = {
      builder,
      defaultTitle,
      headings,
      isFrequencyTaken,
      pointMayGroup: sheet.pointMayGroup,
    };
    markRows(sheet, block, lines, builder);
    const machines = machinesIn(block, lines);
    for (const machine of machines.length > 0 ? machines : [undefined]) {
      headings = new BlockReader(block, { ...context, machine }).read(lines);
      builder.endSheet();
      if (builder.checkCount > MAX_CHECKS) return;
    }
    askUnreadFields(block, lines, builder);
    askWorkedOut(sheet, block, builder);
    // A heading with nothing under it heads the next table, or else may have been a check.
    if (!next || next.area.top <= block.area.top)
      for (const { row } of headings.splice(0)) builder.askUnread(row);
  }
}

/** The title straight above a block's header, which tells it from the others on its sheet. */
function titleOf({ sheet, block: { area, runs, lines, fields } }: Part): string {
  const roles: Record<string, string> = runs === 'down' ? lines : fields;
  const titles = sheet.rows.filter(({ source }) => roles[source.row - 1] === 'title');
  const isTitle = (role: string): boolean => role === 'title' || role === 'skip' || role === 'note';
  const top = Number(Object.entries(roles).find(([, role]) => !isTitle(role))?.[0]);
  const names = titles
    .filter(({ source }) => source.row > top - TITLE_ROWS)
    .map(({ cells }) => filled(cells.slice(area.left, area.right + 1)))
    .filter(([text = '', another]) => !another && isHeading(text) && !/[:：]/.test(text));
  return joinNames(names.at(-1) ?? []);
}

/** A checklist has one second language. The fields of a block in another are not read. */
function inOneSecondLanguage(block: Block, builder: DraftBuilder): Block {
  const { second } = block;
  builder.heading.secondLanguage ??= second?.language;
  if (!second || second.language === builder.heading.secondLanguage) return block;
  const fields = Object.entries(block.fields).filter(([at]) => !second.fields.includes(Number(at)));
  return { ...block, second: undefined, fields: Object.fromEntries(fields) };
}
