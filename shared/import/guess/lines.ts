import { kindOf } from '../cells/columns.ts';
import { isHeading, isNote, marginRole, printsPrompt } from '../cells/margins.ts';
import { isBarePrompt, readPrompt } from '../cells/prompts.ts';
import { isShiftName } from '../cells/times.ts';
import { type Line, spanAt } from '../mapping/lines.ts';
import type { Block, LineRole } from '../mapping/mapping.ts';
import { NAMING } from '../read/fields.ts';
import { SAYS_HOW, TELLS_APART } from '../read/line-checks.ts';
import { isScheduleType } from '../read/schedules.ts';
import { MAX_NESTED_HEADINGS } from '../read/sections.ts';
import { filled } from '../texts.ts';
import { echoes, isSameLine, namesRounds } from './header.ts';
import { roleAlone } from './lone-lines.ts';
import { isFormFields, isSeries, isWords, shaped } from './shapes.ts';
import type { Table } from './table.ts';

/** A line of shifts' names that is this near the end starts the signatures. */
const SIGN_OFF_LINES = 4;

/** Says what each line of a list of checks is. */
export function guessLines(
  table: Table,
  pointed: Map<number, LineRole | undefined>,
): Block['lines'] {
  const roles: Block['lines'] = {};
  const foot = footOf(table);
  for (const [at, line] of table.lines.entries()) {
    const guess = (): LineRole => roleOf(table, at, line, line.index >= foot);
    const role = pointed.has(line.index) ? (pointed.get(line.index) ?? 'check') : guess();
    table.add(line, role);
    roles[line.index] = role;
  }
  for (const { index } of tooManyHeadings(table)) if (!pointed.has(index)) roles[index] = 'check';
  return roles;
}

/** More headings in a row than can be nested are a list of checks, after the first. */
function tooManyHeadings({ lines, roles, fields }: Table): Line[] {
  const runs: Line[][] = [];
  for (const [at, line] of lines.entries()) {
    if (roles[at] !== 'section' || fields.of('kind').some((field) => line.cells[field])) continue;
    if (roles[at - 1] !== 'section' || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(line);
  }
  return runs.flatMap((run) => (run.length > MAX_NESTED_HEADINGS ? run.slice(1) : []));
}

/** Where the signatures, notes and revisions begin: after the last line that is laid out as a check. */
function footOf({ body, fields, secondFields, name }: Table): number {
  const signOff = body
    .slice(1)
    .slice(-SIGN_OFF_LINES)
    .find(({ cells }) => filled(cells).length > 1 && filled(cells).every(isShiftName));
  if (signOff) return signOff.index;
  const numbers = fields.of('number');
  const isRegular = (line: Line): boolean => {
    const cells = fields.unmerged(line);
    const start = spanAt(line, name)?.firstField ?? name;
    const isSaid = fields.of('prompt', 'part', 'standard', 'kind').some((field) => cells[field]);
    const isNamed = [...fields.of('check'), ...secondFields].some((field) =>
      shaped('words', 'code', 'prompt', 'unit')(cells[field]),
    );
    const isAstray = numbers.some(
      (field) => isWords(line.cells[field]) || (start <= field && field < name),
    );
    return !isAstray && (isNamed || (isSaid && !cells[name]));
  };
  return (body.findLast(isRegular)?.index ?? Infinity) + 1;
}

function roleOf(table: Table, at: number, line: Line, isFoot: boolean): LineRole {
  const { header, fields } = table;
  if (header.includes(line)) return 'header';
  if (line.index < (header[0]?.index ?? 0)) return roleAbove(table, at, line);
  const cells = fields.textsIn(fields.unmerged(line));
  const type = kindOf(cells.kind ?? '');
  if (type === 'section') return 'section';
  if (type === 'checklist' || isScheduleType(cells.kind)) return 'title';
  if (type) return 'check';
  if (isFoot) return 'skip';
  if (header.some((tier) => isSameLine(tier, line)) || namesRounds(line)) return 'header';
  if (header.some((tier) => echoes(line, tier) && !filled(tier.cells).every(isBarePrompt)))
    return 'section';

  const saysHow = SAYS_HOW.some((role) => cells[role]);
  const isBody = cells.check && saysHow && !/[:：_]/.test(cells.check);
  const isFields =
    filled(line.cells).length > 1 &&
    isFormFields(line.cells) &&
    !saysHow &&
    table.promptsOf(line).length === 0 &&
    !printsPrompt(line.cells);
  if (!isBody && (marginRole(line.cells) || isFields)) return 'skip';
  const texts = table.textsOf(line);
  const prompts = table.promptsOf(line);
  const [text] = texts;
  if (text === undefined && cells.equipmentCode && !cells.check) return 'section';
  if (text !== undefined && texts.length === 1 && prompts.length === 0)
    return roleAlone(table, at, text);
  if (isSeries(texts)) return 'list';
  if (
    !fields
      .of(...NAMING)
      .some((field) => spanAt(line, field)?.firstLine === line.index || line.cells[field])
  )
    return roleUnnamed(table, at);
  // "Chiller 1 | Recycle mode | Yes/No" opens a section, and has a check of its own.
  const hasCaption =
    isWords(prompts[0]) &&
    !readPrompt(prompts[0] ?? '') &&
    readPrompt(prompts[1] ?? '')?.kind === 'choice';
  return hasCaption && line.afterGap && isHeading(text ?? '') ? 'section' : 'check';
}

/** With a header over each of several tables, the line above each names its section. */
function roleAbove({ lines, header: [top], fields }: Table, at: number, { cells }: Line): LineRole {
  const texts = filled(cells);
  if (marginRole(cells)) return 'skip';
  if (isNote(texts.join())) return 'note';
  const isLast = lines[at + 1] === top && texts.length === 1 && !isFormFields(cells);
  const isRepeated = (): boolean =>
    lines.some((line) => top && line !== top && isSameLine(line, top));
  return isLast && fields.of('section').length === 0 && isRepeated() ? 'section' : 'title';
}

/** It goes on with the check above, or has the prompts for the names below. */
function roleUnnamed(table: Table, at: number): LineRole {
  const [line, next] = table.lines.slice(at, at + 2) as [Line, Line?];
  const prompts = table.promptsOf(line);
  const isOverNames = next && !next.afterGap && table.textsOf(next).length === 1;
  if (prompts.length > 0 && prompts.every(isBarePrompt) && !table.followsCheck(at) && isOverNames)
    return 'header';
  const _isTranslated = table.secondFields.some((field) => line.cells[field]);
  if (prompts.length > 0 || table.secondFields.some((field) => line.cells[field])) return 'check';
  if (table.fields.of(...TELLS_APART).some((field) => line.cells[field]))
    // Where names are merged down, one that is missing was more likely forgotten.
    return spanAt(line, table.name) || !table.hasTallNames ? 'check' : 'unsure';
  return table.saysMore(line) ? 'unsure' : 'skip';
}
