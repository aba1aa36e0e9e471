import { type Line, spanAt } from '../mapping/lines.ts';
import type { Candidate } from './candidates.ts';
import { NAME_TITLES } from './header.ts';
import { isName, isWords, mostly, shapeOf } from './shapes.ts';

const MAX_GROUP_TIERS = 2;

function variety({ cells }: Candidate): number {
  return new Set(cells.filter(isName)).size;
}

/** The field with the most different names in it, and the leftmost of near equals. */
function fullest(candidates: Candidate[]): Candidate | undefined {
  const worded = candidates.filter(({ cells }) => mostly(cells, isWords));
  const likely =
    worded.length > 0 ? worded : candidates.filter(({ cells }) => mostly(cells, isName));
  const most = Math.max(...likely.map(variety));
  return likely.find((each) => variety(each) >= most * 0.7);
}

/** Finds the field that names the checks, and those to the left of it that group them. */
export function chooseNames(all: Candidate[], body: Line[]): void {
  const open = all.filter(({ role, isFixed }) => !isFixed && (!role || role === 'equipment'));
  const isNumbers = ({ cells }: Candidate): boolean =>
    mostly(cells, (cell) => shapeOf(cell) === 'number');
  const titled = NAME_TITLES.map((title) =>
    open.find(
      (each) =>
        each.meaning === title && !isNumbers(each) && (each.cells.length > 0 || body.length === 0),
    ),
  ).find(Boolean);
  let name = all.findLast(({ role }) => role === 'check') ?? titled ?? fullest(open);
  if (!name) return;
  for (const next of name.isFixed ? [] : open) {
    // A name that is merged down beside several others is their group.
    const isDetail = next.meaning === 'detail' || next.meaning === 'check';
    const mayGroup = name.meaning !== 'check' || name.cells.length * 1.3 < next.cells.length;
    const isBeside =
      next.index > name.index &&
      !all.some(
        ({ index, cells }) => name && index > name.index && index < next.index && cells.length > 0,
      );
    const isInner =
      isDetail || (isBeside && mayGroup && !next.meaning && mostly(next.cells, isWords));
    if (next !== name && isInner && variety(name) * 1.3 < variety(next)) name = next;
  }
  name.role = 'check';

  const { index } = name;
  const named = body.filter((line) => line.cells[index] ?? spanAt(line, index)).length;
  const isGrouped = (): boolean =>
    all.some(({ role }) => role === 'section' || role === 'equipment');
  const left = open.filter(
    (each) => !each.role && each.index < index && mostly(each.cells, isName),
  );
  for (const each of left.slice(-MAX_GROUP_TIERS)) {
    const isInnerName = each.meaning === 'component' || each.meaning === 'check';
    if (isInnerName && (isGrouped() || variety(each) >= named)) each.role = 'check';
    else if (variety(each) < named && mostly(each.cells, isWords)) each.role = 'section';
  }
  for (const each of open.filter(
    ({ role, meaning }) => !role && meaning && NAME_TITLES.includes(meaning),
  )) {
    if (isNumbers(each)) each.role = 'number';
    else if (each.meaning === 'component') each.role = 'check';
    else each.role = all.some(({ role }) => role === 'standard') ? 'instructions' : 'standard';
  }
  // With no other groups, a place or a cycle that stands beside several checks is their section.
  const group = all.find(
    (each) =>
      !each.isFixed &&
      variety(each) < named &&
      each.cells.length > 0 &&
      (each.role === 'location' ||
        (each.role === 'frequency' && each.index < index && variety(each) > 1)),
  );
  if (group && !isGrouped() && !all.some(({ role }) => role === 'kind')) group.role = 'section';
}
