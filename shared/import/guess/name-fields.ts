import { type Line, shownAt } from '../mapping/lines.ts';
import { type Candidate, has } from './candidates.ts';
import { NAME_TITLES } from './header.ts';
import { isName, isNumber, isWords, mostly } from './shapes.ts';

const MAX_GROUP_TIERS = 2;
/** A field that has so many times the names of the one before it is what that one groups. */
const FINER = 1.3;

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

/** The field whose title says that it names the checks, or a finer one beside it. */
function titledName(open: Candidate[], all: Candidate[]): Candidate | undefined {
  const named = open.filter(({ cells }) => mostly(cells, (cell) => !isNumber(cell)));
  const titled = NAME_TITLES.flatMap(
    (title) => named.find(({ meaning }) => meaning === title) ?? [],
  );
  const [first] = titled;
  // A title that is merged over several fields is that of the fullest.
  const under = named.filter(
    ({ title, titles }) => !title && first && titles.includes(first.title),
  );
  return named.reduce(
    (name, next) => {
      if (!name || variety(name) * FINER >= variety(next)) return name;
      if (next.meaning === 'detail' || next.meaning === 'check') return next;
      const isNext =
        all.find(({ index, cells }) => index > name.index && cells.length > 0) === next;
      const mayGroup = name.meaning !== 'check' || name.cells.length * FINER < next.cells.length;
      return isNext && mayGroup && !next.meaning && mostly(next.cells, isWords) ? next : name;
    },
    first && (fullest([first, ...under]) ?? first),
  );
}

/** Finds the field that names the checks, and those before it that group them. */
export function chooseNames(all: Candidate[], body: Line[]): void {
  const open = all.filter(({ role, isFixed }) => !isFixed && (!role || role === 'equipment'));
  const name =
    all.findLast(({ role }) => role === 'check') ?? titledName(open, all) ?? fullest(open);
  if (!name) return;
  name.role = 'check';
  const count = body.filter((line) => shownAt(line, name.index)).length;
  const repeats = (each: Candidate): boolean => variety(each) > 0 && variety(each) < count;
  const isGrouped = (): boolean => has(all, 'section') || has(all, 'equipment');

  const before = open.filter(
    ({ role, index, title, cells }) =>
      !role &&
      index < name.index &&
      mostly(cells, (cell) => isWords(cell) || (!title && /\p{L}\d/u.test(cell))),
  );
  for (const each of before.slice(-MAX_GROUP_TIERS)) {
    const isInner = each.meaning === 'component' || each.meaning === 'check';
    each.role = repeats(each) && !(isInner && isGrouped()) ? 'section' : 'check';
  }
  for (const each of open.filter(
    ({ role, meaning }) => !role && meaning && NAME_TITLES.includes(meaning),
  )) {
    if (mostly(each.cells, isNumber)) each.role = 'number';
    else if (each.meaning === 'component') each.role = 'check';
    else if (each.index < name.index) each.role = 'section';
    else each.role = has(all, 'standard') ? 'instructions' : 'standard';
  }
  // With no other groups, a place or a cycle that stands beside several checks is their section.
  const group = all.find(
    ({ role, index, cells, isFixed }) =>
      !isFixed &&
      (role === 'location' || role === 'frequency') &&
      (index < name.index || (role === 'location' && new Set(cells).size * 2 <= cells.length)),
  );
  const isOneCycle = group?.role === 'frequency' && variety(group) < 2;
  if (group && repeats(group) && !isOneCycle && !isGrouped() && !has(all, 'kind'))
    group.role = 'section';
}
