import type { CheckKind } from '../checks/kinds.ts';
import { CHECK_KINDS, fieldsOf } from '../checks/kinds.ts';
import type { Check, ChecklistContent, Section } from './checklist.ts';
import { relinked } from './formulas/relink.ts';
import { measureOf } from './value.ts';

// Every edit returns the sections and checks that it leaves alone as the same objects,
// so that an editor redraws only what changed and its undo history stays small.

/** The ids of the sections and checks that an edit is for. */
export type Ids = ReadonlySet<string>;
export type Step = -1 | 1;

function withChecks(section: Section, checks: Check[]): Section {
  const isSame =
    checks.length === section.checks.length &&
    checks.every((check, index) => check === section.checks[index]);
  return isSame ? section : { ...section, checks };
}

function mapChecks(
  content: ChecklistContent,
  checksFor: (section: Section) => Check[],
): ChecklistContent {
  const sections = content.sections.map((section) => withChecks(section, checksFor(section)));
  return { ...content, sections };
}

export function changeChecks(
  content: ChecklistContent,
  ids: Ids,
  change: (check: Check) => Check,
): ChecklistContent {
  return mapChecks(content, ({ checks }) =>
    checks.map((check) => (ids.has(check.id) ? change(check) : check)),
  );
}

export function changeItems(
  content: ChecklistContent,
  ids: Ids,
  change: <Item extends Section | Check>(item: Item) => Item,
): ChecklistContent {
  const sections = content.sections.map((each) => (ids.has(each.id) ? change(each) : each));
  return changeChecks({ ...content, sections }, ids, change);
}

/** Keeps what all kinds have in common, and a reading's unit and limits if it becomes calculated. */
export function withKind(check: Check, kind: CheckKind): Check {
  if (check.kind === kind) return check;
  const kept = measureOf(check) ? fieldsOf(kind) : [];
  const own = new Set<string>(fieldsOf(check.kind).filter((field) => !kept.includes(field)));
  const common = Object.entries(check).filter(([field]) => !own.has(field));
  return { ...Object.fromEntries(common), kind, ...CHECK_KINDS[kind].blank } as Check;
}

export function addSection(content: ChecklistContent, section: Section): ChecklistContent {
  return { ...content, sections: [...content.sections, section] };
}

/** `afterId` is a check, or a section to add at the end of. It is on the machine of the one before. */
export function addCheck(
  content: ChecklistContent,
  afterId: string,
  added: Check,
): ChecklistContent {
  return mapChecks(content, ({ id, checks }) => {
    const before = id === afterId ? checks.at(-1) : checks.find((check) => check.id === afterId);
    if (!before) return id === afterId ? [added] : checks;
    const { equipmentCode } = before;
    return checks.toSpliced(checks.indexOf(before) + 1, 0, { ...added, equipmentCode });
  });
}

export function remove(content: ChecklistContent, ids: Ids): ChecklistContent {
  const sections = content.sections.filter(({ id }) => !ids.has(id));
  return mapChecks({ ...content, sections }, ({ checks }) =>
    checks.filter(({ id }) => !ids.has(id)),
  );
}

/** Each chosen item changes places with its neighbour, unless it is at the end already. */
function shifted<Item extends { id: string }>(items: Item[], ids: Ids, step: Step): Item[] {
  const result: Item[] = [];
  for (const item of step < 0 ? items : items.toReversed()) {
    const neighbour = result.at(-1);
    const passes = ids.has(item.id) && neighbour && !ids.has(neighbour.id);
    result.splice(passes ? -1 : result.length, 0, item);
  }
  return step < 0 ? result : result.toReversed();
}

/** One place up or down. A check at the edge of its section goes into the next one. */
export function move(content: ChecklistContent, ids: Ids, step: Step): ChecklistContent {
  // With a border between sections as an item of its own, crossing one is an ordinary swap.
  const line = content.sections.flatMap(({ checks }, index): (Check | { id: '' })[] =>
    index === 0 ? checks : [{ id: '' }, ...checks],
  );
  const groups: Check[][] = [[]];
  for (const item of shifted(line, ids, step)) {
    if ('kind' in item) groups.at(-1)?.push(item);
    else groups.push([]);
  }
  const sections = content.sections.map((each, index) => withChecks(each, groups[index] ?? []));
  return { ...content, sections: shifted(sections, ids, step) };
}

export function moveToSection(
  content: ChecklistContent,
  ids: Ids,
  sectionId: string,
): ChecklistContent {
  const moving = content.sections.flatMap(({ checks }) => checks.filter(({ id }) => ids.has(id)));
  return mapChecks(remove(content, ids), ({ id, checks }) =>
    id === sectionId ? [...checks, ...moving] : checks,
  );
}

/** Copies with new ids. A condition or a formula on a check that is copied too follows it to its copy. */
function copier(
  originals: (Section | Check)[],
  newId: () => string,
): <Item extends Section | Check>(item: Item) => Item {
  const all = originals.flatMap((item) => ('checks' in item ? [item, ...item.checks] : [item]));
  const newIds = new Map(all.map(({ id }) => [id, newId()]));
  const follow = (id: string): string => newIds.get(id) ?? id;
  return function copy<Item extends Section | Check>(item: Item): Item {
    const answer = item.appliesWhen?.answer;
    const followed = answer && { ...answer, checkId: follow(answer.checkId) };
    return {
      ...relinked(item, follow),
      id: follow(item.id),
      ...(followed && { appliesWhen: { ...item.appliesWhen, answer: followed } }),
      ...('checks' in item && { checks: item.checks.map(copy) }),
    };
  };
}

/** The copy of a section is another machine, whose code is not known yet. */
function withoutCodes<Item extends Section | Check>(item: Item): Item {
  if (!('checks' in item)) return item;
  return { ...item, checks: item.checks.map(({ equipmentCode: _, ...check }) => check) };
}

/** Puts the copies after the last of their originals, in each section. */
export function duplicate(
  content: ChecklistContent,
  ids: Ids,
  newId: () => string,
): ChecklistContent {
  const isChosen = ({ id }: { id: string }): boolean => ids.has(id);
  const items = content.sections.flatMap((section) => [section, ...section.checks]);
  const copy = copier(items.filter(isChosen), newId);
  const withCopies = <Item extends Section | Check>(list: Item[]): Item[] =>
    list.toSpliced(
      list.findLastIndex(isChosen) + 1,
      0,
      ...list.filter(isChosen).map(copy).map(withoutCodes),
    );
  const { sections } = mapChecks(content, ({ checks }) => withCopies(checks));
  return { ...content, sections: withCopies(sections) };
}

/** For a new checklist made from another's export, which must not share its history or tags. */
export function withNewIds(content: ChecklistContent, newId: () => string): ChecklistContent {
  return { ...content, sections: content.sections.map(copier(content.sections, newId)) };
}
