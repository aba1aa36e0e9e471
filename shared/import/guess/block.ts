import { columnOf } from '../columns.ts';
import { isMeasured } from '../limits.ts';
import { type Line, linesOf } from '../mapping/lines.ts';
import type { Block } from '../mapping/mapping.ts';
import { marginRole } from '../margins.ts';
import { Fields, isCheckRole } from '../read/fields.ts';
import { SAYS_HOW } from '../read/line-checks.ts';
import { filled, type Sheet } from '../sheet.ts';
import { findAcross, rolesAcross } from './across.ts';
import { guessFields } from './fields.ts';
import { FIGURE_TITLE, findHeader, isSameLine, knownTitles, namesRounds } from './header.ts';
import { LineGuesser, listNumber } from './lines.ts';

const SAMPLED_LINES = 200;

export type Given = Pick<Block, 'area'> & Partial<Block>;

function pointedIn<Role>(
  roles: Record<string, Role> = {},
  indexes: number[] = [],
): Map<number, Role | undefined> {
  return new Map(indexes.map((index) => [index, roles[index]]));
}

/**
 * Guesses at an area of a sheet. What is given stands: the way it runs, the usual kind, and the
 * roles that were pointed at. A block in which nothing looks like checks has no roles.
 */
export function guessBlock(sheet: Sheet, given: Given): Block {
  const { area, pointed } = given;
  const rows = linesOf(sheet, { area, runs: 'down' });
  const across =
    given.runs === 'down' || rows.length === 0
      ? undefined
      : findAcross(rows, given.runs === 'across');
  const empty: Block = {
    sheet: sheet.name,
    area,
    runs: across ? 'across' : (given.runs ?? 'down'),
    lines: {},
    fields: {},
  };
  const guessed = {
    ...empty,
    ...(across ? withPointed(rolesAcross(rows, across), given) : guessDown(rows, empty, given)),
  };
  return {
    ...guessed,
    ...(given.usualKind && { usualKind: given.usualKind }),
    ...(pointed && { pointed }),
  };
}

function withPointed<Roles extends Pick<Block, 'lines' | 'fields'>>(
  roles: Roles,
  given: Given,
): Roles {
  for (const side of ['lines', 'fields'] as const) {
    for (const index of given.pointed?.[side] ?? []) {
      const role = given[side]?.[index];
      if (role) Object.assign(roles[side], { [index]: role });
      else delete roles[side][index];
    }
  }
  return { ...roles, ...(given.second && { second: given.second }) };
}

function guessDown(rows: Line[], empty: Block, given: Given): Partial<Block> {
  const lines = pointedIn(given.lines, given.pointed?.lines);
  const fixed = pointedIn(given.fields, given.pointed?.fields);
  const header = headerOf(rows, lines);
  const body = rows
    .filter(
      ({ index }) =>
        index > (header.at(-1)?.index ?? -1) && isCheckRole(lines.get(index) ?? 'check'),
    )
    .slice(0, SAMPLED_LINES)
    .filter(
      (row) =>
        !marginRole(row.cells) &&
        !namesRounds(row) &&
        !header.some((tier) => isSameLine(tier, row)),
    );
  const { fields, second } = guessFields(header, withoutBanners(body), fixed);
  const kept = given.second?.fields.some((field) => fixed.has(field)) ? given.second : undefined;
  const guessed = second && {
    ...second,
    fields: second.fields.filter((field) => !fixed.has(field)),
  };
  const seconds = kept
    ? {
        ...kept,
        fields: [
          ...new Set([
            ...kept.fields.filter((field) => fixed.has(field)),
            ...(guessed?.fields ?? []),
          ]),
        ],
      }
    : guessed;
  const block = { ...empty, fields, ...(seconds?.fields.length && { second: seconds }) } as Block;
  const isTold = given.runs !== undefined && (lines.size > 0 || fixed.size > 0);
  if (!isTold && !looksLikeRound(block, header, body)) return {};
  const usualKind = isAllReadings(block, rows, header) ? 'reading' : undefined;
  return {
    ...block,
    lines: new LineGuesser(rows, header, block).guess(lines),
    ...(usualKind && { usualKind }),
  };
}

/** A header that was pointed at is the first run of such lines. */
function headerOf(rows: Line[], pointed: Map<number, string | undefined>): Line[] {
  const isPointed = ({ index }: Line): boolean => pointed.get(index) === 'header';
  const found = findHeader(rows.filter((row) => isPointed(row) || !pointed.has(row.index)));
  const first = rows.findIndex(isPointed);
  const end = rows.findIndex((row, at) => at > first && !isPointed(row));
  const own = first < 0 ? [] : rows.slice(first, end < 0 ? undefined : end);
  const isNear = (tier: Line): boolean =>
    own.some(({ index }) => Math.abs(index - tier.index) <= 1);
  // One far below a sure header is that of a later page.
  const isLater = found.some(
    (tier) => (knownTitles(tier) > 1 || namesRounds(tier)) && tier.index < (own[0]?.index ?? 0),
  );
  if (own.length === 0 || (isLater && !found.some(isNear))) return found;
  return rows.filter((row) => own.includes(row) || (found.some(isNear) && found.includes(row)));
}

/** A heading that is merged across the table says nothing of the field that it starts in. */
function withoutBanners(body: Line[]): Line[] {
  const widths = body.map(({ cells, spans }) =>
    Math.max(cells.length, ...spans.map(({ lastField }) => lastField + 1)),
  );
  const widest = Math.max(...widths);
  const kept = body.filter(
    ({ cells, spans }, at) =>
      !(
        filled(cells).length === 1 &&
        spans.length === 1 &&
        (widths[at] ?? 0) >= widest &&
        (spans[0]?.lastField ?? 0) - (spans[0]?.firstField ?? 0) > 1
      ),
  );
  return kept.length * 2 > body.length ? kept : body;
}

/** A list of phone numbers has names too, but nowhere to answer. */
function looksLikeRound(block: Block, header: Line[], body: Line[]): boolean {
  const fields = new Fields(block);
  const name = fields.of('check').at(-1);
  if (name === undefined) return false;
  if (
    header.some(
      (tier) =>
        knownTitles(tier) > 1 ||
        namesRounds(tier) ||
        filled(tier.cells).some((cell) => columnOf(cell) === 'check'),
    )
  )
    return true;
  if (header.length > 0 && fields.of('result', 'machine').length > 0) return true;
  const telling = fields.of('prompt', ...SAYS_HOW);
  const asking = body.filter(
    (line) =>
      telling.some((field) => line.cells[field]) ||
      isMeasured(line.cells[name] ?? '') ||
      listNumber(line),
  );
  return asking.length > 0 && asking.length * 4 >= body.length;
}

/** Bare names beside "Value". Where some have a unit, those without are more often ticked. */
function isAllReadings(block: Block, rows: Line[], header: Line[]): boolean {
  const fields = new Fields(block);
  const titles = header.flatMap(({ cells }) =>
    filled(fields.of('result').map((field) => cells[field])),
  );
  const name = fields.of('check').at(-1) ?? 0;
  const isTold =
    fields.of(...SAYS_HOW).length > 0 ||
    rows.some(
      (row) => row.index > (header.at(-1)?.index ?? 0) && isMeasured(row.cells[name] ?? ''),
    );
  return titles.length > 0 && titles.every((title) => FIGURE_TITLE.test(title)) && !isTold;
}
