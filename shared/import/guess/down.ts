import { isMeasured } from '../cells/limits.ts';
import { marginRole, printsPrompt } from '../cells/margins.ts';
import { filledFields, type Line } from '../mapping/lines.ts';
import type { Block, FieldRole, LineRole } from '../mapping/mapping.ts';
import { givesChecks, isCheckRole } from '../mapping/mapping.ts';
import { SAYS_HOW } from '../read/line-checks.ts';
import { filled } from '../texts.ts';
import { guessFields } from './fields.ts';
import {
  echoes,
  FIGURE_TITLE,
  findHeader,
  isAmong,
  isSameLine,
  knownTitles,
  namesRounds,
  repeatsOf,
} from './header.ts';
import { guessLines } from './lines.ts';
import { listNumber } from './lone-lines.ts';
import { isFormFields, mostly } from './shapes.ts';
import { Table } from './table.ts';

const SAMPLED_LINES = 200;

/** The roles that a person has set, by index. One that is undefined was set to nothing. */
export interface Pointed {
  lines: Map<number, LineRole | undefined>;
  fields: Map<number, FieldRole | undefined>;
  second?: Block['second'];
}

/** Fills in a block whose checks run down. It stays empty if nothing in it looks like a round. */
export function guessDown(rows: Line[], empty: Block, pointed: Pointed): Block {
  const header = headerOf(rows, pointed);
  const once = withRoles(rows, header, empty, pointed, bodyOf(rows, header, pointed));
  // Headings and signatures blur what a field holds, so it is looked at again without them.
  const checks = rows.filter(({ index }) => isCheckRole(once.block.lines[index] ?? 'check'));
  const { block, table } =
    checks.length > 0 ? withRoles(rows, header, empty, pointed, checks) : once;
  // A heading or a row left out says nothing of whether there are checks.
  const isPointed =
    pointed.fields.size > 0 ||
    [...pointed.lines.values()].some((role) => role === 'header' || givesChecks(role ?? 'check'));
  if (!isPointed && !looksLikeRound(table, checks))
    return {
      ...empty,
      lines: Object.fromEntries([...pointed.lines].filter(([, role]) => role)) as Block['lines'],
    };
  return isAllReadings(table) ? { ...block, usualKind: 'reading' } : block;
}

function withRoles(
  rows: Line[],
  header: Line[],
  empty: Block,
  pointed: Pointed,
  body: Line[],
): { block: Block; table: Table } {
  const { fields, second: guessed } = guessFields(header, sampleOf(body), pointed.fields);
  const seconds = [...(pointed.second?.fields ?? []), ...(guessed?.fields ?? [])];
  const { language } = pointed.second ?? guessed ?? {};
  const block = { ...empty, fields, ...(language && { second: { language, fields: seconds } }) };
  const table = new Table(rows, header, block);
  return { block: { ...block, lines: guessLines(table, pointed.lines) }, table };
}

/** The first lines, and some of the later ones that fill a field which those leave empty. */
function sampleOf(body: Line[]): Line[] {
  const first = body.slice(0, SAMPLED_LINES);
  const seen = new Set(filledFields(first));
  const later = body
    .slice(SAMPLED_LINES)
    .filter(({ cells }) => cells.some((_, field) => !seen.has(field)));
  return [...first, ...later.slice(0, SAMPLED_LINES / 10)];
}

function bodyOf(rows: Line[], header: Line[], { lines }: Pointed): Line[] {
  const isRepeat = (row: Line): boolean =>
    namesRounds(row) || header.some((tier) => isSameLine(tier, row) || echoes(row, tier));
  return rows
    .filter(
      ({ index }) =>
        index > (header.at(-1)?.index ?? -1) && isCheckRole(lines.get(index) ?? 'check'),
    )
    .slice(0, SAMPLED_LINES)
    .filter((row) => !marginRole(row.cells) && !isRepeat(row));
}

/** The first lines that were pointed at as a header, with the tiers that were found beside them. */
function headerOf(rows: Line[], { lines }: Pointed): Line[] {
  const isPointed = ({ index }: Line): boolean => lines.get(index) === 'header';
  // One that is said to be a heading may still be over the answers, as "Hoist | State" is.
  const mayBeHeader = (row: Line): boolean =>
    isPointed(row) || (lines.get(row.index) ?? 'section') === 'section';
  const found = findHeader(rows.filter(mayBeHeader));
  const first = rows.findIndex(isPointed);
  if (first < 0) return found;
  const end = rows.findIndex((row, at) => at > first && !isPointed(row));
  const own = rows.slice(first, end < 0 ? undefined : end);
  const beside = rows.slice(Math.max(first - 1, 0), first + own.length + 1);
  if (found.some((tier) => beside.includes(tier)))
    return rows.filter((row) => own.includes(row) || found.includes(row));
  // Far below a sure header, or below lines that ask for answers, it is that of a later page.
  if (rows.slice(0, first).filter(({ cells }) => printsPrompt(cells)).length > 2) return found;
  const isSure = found.some((tier) => knownTitles(tier) > 1 || namesRounds(tier));
  return isSure && rows.indexOf(found[0] as Line) < first ? found : own;
}

/** A list of phone numbers has names too, but nowhere to answer. */
function looksLikeRound({ fields, header, body, name }: Table, checks: Line[]): boolean {
  if (fields.of('check').length === 0 || checks.length === 0) return false;
  const isKnown = (tier: Line): boolean =>
    knownTitles(tier) > 1 ||
    namesRounds(tier) ||
    repeatsOf(tier).length > 0 ||
    tier.cells.some((cell) => isAmong(['check'], cell));
  const isSpace = (field: number): boolean =>
    field > name && !mostly(checks, ({ cells }) => cells[field]);
  if (header.some(isKnown)) return true;
  if (mostly(body, ({ cells }) => isFormFields(cells) && !printsPrompt(cells))) return false;
  if (checks.length > 1 && filledFields(header).some(isSpace)) return true;
  const telling = fields.of('prompt', 'result', ...SAYS_HOW);
  const asking = checks.filter(
    ({ cells }) =>
      telling.some((field) => cells[field]) ||
      isMeasured(cells[name] ?? '') ||
      listNumber(cells[name]) ||
      (header.length === 0 && fields.of('number').some((field) => cells[field])),
  );
  return asking.length * 4 >= checks.length;
}

/** Bare names beside "Value". Where some have a unit, those without are more often ticked. */
function isAllReadings({ fields, header, body, name }: Table): boolean {
  const titles = header.flatMap(({ cells }) =>
    filled(fields.of('result').map((field) => cells[field])),
  );
  if (titles.length === 0 || !titles.every((title) => FIGURE_TITLE.test(title))) return false;
  const measured = body.filter(({ cells }) => isMeasured(cells[name] ?? ''));
  return fields.of(...SAYS_HOW).length === 0 && measured.length * 5 < body.length;
}
