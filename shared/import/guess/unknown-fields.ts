import { readLimit } from '../cells/limits.ts';
import { splitOptions } from '../cells/prompts.ts';
import { namesMeasure } from '../cells/units.ts';
import type { Line } from '../mapping/lines.ts';
import type { FieldRole } from '../mapping/mapping.ts';
import { namesTick } from '../read/stacked-names.ts';
import { isAsking } from './answer-fields.ts';
import { type Candidate, has, isOpen } from './candidates.ts';
import { countsUp, isLimit, isNumber, isPrinted, isWords, mostly, shaped } from './shapes.ts';

export const ALARM_TITLE =
  /alarm|trip|warn|cr[ií]tic|danger|shutdown|action|abnormal|\b(hh|ll)\b|peligro|disparo|报警|告警|跳闸|危险|联锁/i;
const LIMIT_TITLE = /limit|\b(min|max)|限/i;
/** Shorter texts may be past answers. */
const PHRASE_LENGTH = 9;

function limitsIn({ cells }: Candidate): number {
  return cells.filter((cell) => isLimit(cell) || (isWords(cell) && readLimit(cell)?.normal)).length;
}

/**
 * Gives the fields whose titles are not known a role by their cells. Bare figures could be limits
 * or past readings, and alarm points are no normal limits, so those are left to be asked about.
 */
export function markByCells(all: Candidate[], body: Line[], hasHeader: boolean): void {
  const name = all.findLast(({ role }) => role === 'check')?.index ?? -1;
  const open = all.filter(
    (each) => isOpen(each) && !(ALARM_TITLE.test(each.title) && each.cells.length > 0),
  );
  const [limits] = open
    .filter(
      (each) =>
        each.index > name && limitsIn(each) > 0 && (hasHeader || !mostly(each.cells, isAsking)),
    )
    .sort((a, b) => limitsIn(b) - limitsIn(a));
  if (limits && !(['standard', 'min', 'max'] as const).some((role) => has(all, role)))
    limits.role = 'standard';
  for (const each of open.filter(isOpen)) {
    if (each.index < name) each.role = roleBeforeNames(each);
    else if (each.cells.length === 0) each.role = seemsToAsk(each.title) ? undefined : 'result';
    else each.role = each.title ? titledRole(each, all, body) : untitledRole(each, all);
  }
}

function roleBeforeNames({ cells }: Candidate): FieldRole | undefined {
  if (cells.length === 0) return 'skip';
  return mostly(cells, isNumber) || countsUp(cells.slice(0, 2)) ? 'number' : undefined;
}

/** An empty field is a space for the answer, unless its title names a limit or a check: "Belt OK". */
function seemsToAsk(title: string): boolean {
  return (
    namesMeasure(title) ||
    LIMIT_TITLE.test(title) ||
    (namesTick(title) && /\S \S.*[^?？]$/.test(title))
  );
}

function titledRole(each: Candidate, all: Candidate[], body: Line[]): FieldRole | undefined {
  const { cells } = each;
  if (cells.every((cell) => /^[□☐]$/.test(cell))) return 'result';
  if (!has(all, 'options') && listsOptions(each, all)) return 'options';
  if (!has(all, 'unit') && mostly(cells, shaped('unit'))) return 'unit';
  const isPhrase = (cell: string): boolean =>
    isWords(cell) && new Blob([cell]).size > PHRASE_LENGTH;
  const isProse = cells.length * 2 > body.length && mostly(cells, isPhrase);
  return isProse && limitsIn(each) === 0 ? 'instructions' : undefined;
}

function untitledRole(each: Candidate, all: Candidate[]): FieldRole | undefined {
  const before = all[all.indexOf(each) - 1];
  if (before?.role === 'result' && each.titles.length > 0) return 'result';
  const answers = all.filter(({ role }) => role === 'result');
  if (answers.length === 0 && mostly(each.cells, isAsking)) return 'prompt';
  if (before?.role === 'prompt' && each.cells.some(isPrinted)) return 'prompt';
  if (!answers.some(({ index }) => index > each.index)) return undefined;
  if (!has(all, 'unit') && mostly(each.cells, shaped('unit'))) return 'unit';
  return mostly(each.cells, isWords) ? 'instructions' : undefined;
}

/** "clear,fouled", where the standard says "clear". */
function listsOptions({ cells }: Candidate, all: Candidate[]): boolean {
  const expected = all
    .filter(({ role }) => role === 'standard' || role === 'expected')
    .flatMap((other) => other.cells.flatMap(splitOptions));
  return mostly(cells, (cell) => {
    const options = splitOptions(cell);
    return options.length > 1 && options.some((option) => expected.includes(option));
  });
}
