import {
  type Check,
  type ChecklistContent,
  checkName,
  checksOf,
  type Section,
} from '../../checklists/checklist.ts';
import { relinked } from '../../checklists/formulas/relink.ts';
import { limitsOf, unitOf } from '../../checklists/value-text.ts';
import { matchKey } from '../../equipment/equipment.ts';
import { groupBy } from '../../register/tree.ts';
import { type Form, findForms, withPlainSigns } from '../cells/limit-forms.ts';
import { folded } from '../texts.ts';
import { keepSecondTexts } from './keep-second-texts.ts';
import { isReworded } from './reworded.ts';

/** A longer run of new names is another list, and comparing each with each would be slow. */
const MAX_REWORDED_RUN = 20;

interface Placed {
  check: Check;
  /** Its section's id in the new version. */
  sectionId: string;
  name: string;
  before: string;
  after: string;
}

/**
 * The new content with the ids of the previous version wherever a section or check is the same one,
 * and its translations too. Limits and guidance may change; a check of another kind is a new check.
 */
export function keepIds(
  previous: ChecklistContent,
  next: ChecklistContent,
  newId: () => string,
): ChecklistContent {
  return keepSecondTexts(previous, withIds(next, matchIds(previous, next, newId)));
}

type Sections = Pick<ChecklistContent, 'sections'>;

/** The id to give each section and check of `next` that needs another. `unsure` ones may be of any kind. */
export function matchIds(
  previous: Sections,
  next: Sections,
  newId: () => string,
  unsure = new Set<string>(),
): Map<string, string> {
  const kept = matchSections(previous.sections, next.sections);
  const [olds, news] = [place(previous.sections, new Map()), place(next.sections, kept)];
  const within = ({ sectionId, name }: Placed): string => `${sectionId}|${name}`;
  const fully = (placed: Placed): string => `${within(placed)}|${detailsOf(placed.check)}`;
  const checks = match(olds, news, [
    { keyOf: ({ check }) => `${check.id}|${check.kind}` },
    { keyOf: (placed) => onMachine(placed, within(placed)), onlyIfSole: true },
    { keyOf: (placed) => onMachine(placed, placed.name), onlyIfSole: true },
    // Among equal labels, the neighbours tell which one was inserted or removed.
    { keyOf: (placed) => `${fully(placed)}|${placed.before}|${placed.after}` },
    { keyOf: fully, onlyIfSole: true },
    { keyOf: (placed) => `${within(placed)}|${placed.before}|${placed.after}` },
    { keyOf: (placed) => `${within(placed)}|${placed.before}`, onlyIfSole: true },
    { keyOf: (placed) => `${within(placed)}|${placed.after}`, onlyIfSole: true },
    { keyOf: fully },
    { keyOf: within },
    {
      keyOf: ({ sectionId, check }) => `${sectionId}|${nameOf(check, withoutLimits(check.label))}`,
    },
  ]);
  const paired = new Set(checks.values());
  // Moved to another section: only a name that each version has once can be followed there.
  for (const [moved, old] of match(olds, news, [{ keyOf: ({ name }) => name, onlyIfSole: true }])) {
    if (!checks.has(moved) && !paired.has(old)) checks.set(moved, old);
  }
  pairRegrouped(olds, news, checks);
  pairReworded(olds, news, checks, unsure);
  for (const [placed, old] of checks) kept.set(placed.check.id, old.check.id);

  const taken = new Set([...previous.sections, ...checksOf(previous)].map(({ id }) => id));
  for (const { id } of [...next.sections, ...checksOf(next)]) {
    if (!kept.has(id) && taken.has(id)) kept.set(id, newId());
  }
  return kept;
}

/** Formulas and conditions follow their checks. */
export function withIds(next: ChecklistContent, kept: Map<string, string>): ChecklistContent {
  const renamed = <Item extends Check | Section>(original: Item): Item => {
    const item = relinked(original, (id) => kept.get(id) ?? id);
    const id = kept.get(item.id) ?? item.id;
    const answer = item.appliesWhen?.answer;
    if (!answer) return { ...item, id };
    const checkId = kept.get(answer.checkId) ?? answer.checkId;
    return { ...item, id, appliesWhen: { ...item.appliesWhen, answer: { ...answer, checkId } } };
  };
  const sections = next.sections.map((section) => ({
    ...renamed(section),
    checks: section.checks.map(renamed),
  }));
  return { ...next, sections };
}

/** For a check with no code, it matches only what the pass by id has already taken. */
function onMachine({ check }: Placed, key: string): string {
  return check.equipmentCode ? `${matchKey(check.equipmentCode)}|${key}` : `${check.id}|${key}`;
}

/** A sheet that gains equipment columns can gain sections too. Its equal labels keep their order. */
function pairRegrouped(olds: Placed[], news: Placed[], pairs: Map<Placed, Placed>): void {
  const hasCode = ({ check }: Placed): boolean => check.equipmentCode !== undefined;
  const paired = new Set(pairs.values());
  const nameIn = ({ name }: Placed): string => name;
  const left = groupBy(
    olds.filter((old) => !paired.has(old) && !hasCode(old)),
    nameIn,
  );
  const unpaired = news.filter((placed) => !pairs.has(placed));
  for (const [name, alike] of groupBy(unpaired, nameIn)) {
    const candidates = left.get(name);
    if (candidates?.length !== alike.length || !alike.some(hasCode)) continue;
    for (const [at, placed] of alike.entries()) pairs.set(placed, candidates[at] as Placed);
  }
}

/** The checks that have no pair, by the paired ones that they stand between in their section. */
function gapsIn(
  all: Placed[],
  pairedId: (placed: Placed) => string | undefined,
): Map<string, Placed[]> {
  const gaps = new Map<string, Placed[]>();
  for (const [sectionId, own] of groupBy(all, (placed) => placed.sectionId)) {
    let [before, gap] = ['', [] as Placed[]];
    for (const placed of [...own, undefined]) {
      const id = placed ? pairedId(placed) : '';
      if (id !== undefined) {
        gaps.set(`${sectionId}|${before}|${id}`, gap);
        [before, gap] = [id, []];
      } else if (placed) gap.push(placed);
    }
  }
  return gaps;
}

/** A check with the same neighbours, kind and unit, and the only near name, has been reworded. */
function pairReworded(
  olds: Placed[],
  news: Placed[],
  pairs: Map<Placed, Placed>,
  unsure: Set<string>,
): void {
  const paired = new Set(pairs.values());
  const oldGaps = gapsIn(olds, (old) => (paired.has(old) ? old.check.id : undefined));
  const fits = ({ check: a }: Placed, { check: b }: Placed): boolean =>
    (unitOf(a) === unitOf(b)
      ? a.kind === b.kind || unsure.has(b.id)
      : unsure.has(b.id) && !unitOf(b)) &&
    (!a.equipmentCode || a.equipmentCode === b.equipmentCode) &&
    isReworded(withoutLimits(checkName(a)), withoutLimits(checkName(b)));
  for (const [key, gap] of gapsIn(news, (placed) => pairs.get(placed)?.check.id)) {
    const candidates = oldGaps.get(key) ?? [];
    if (Math.max(gap.length, candidates.length) > MAX_REWORDED_RUN) continue;
    for (const placed of gap) {
      const [old, another] = candidates.filter((each) => fits(each, placed));
      if (old && !another && gap.filter((each) => fits(old, each)).length === 1)
        pairs.set(placed, old);
    }
  }
}

/** Old ids by new id. A renamed section is known by its checks, if no other has the same. */
function matchSections(olds: Section[], news: Section[]): Map<string, string> {
  const contents = (section: Section): string =>
    section.checks.map((check) => nameOf(check)).join('|');
  const pairs = match(olds, news, [
    { keyOf: (section) => section.id },
    { keyOf: (section) => `${folded(section.title)}|${contents(section)}` },
    { keyOf: (section) => folded(section.title) },
  ]);
  const paired = new Set(pairs.values());
  for (const [section, old] of match(olds, news, [{ keyOf: contents, onlyIfSole: true }])) {
    if (!pairs.has(section) && !paired.has(old)) pairs.set(section, old);
  }
  return new Map([...pairs].map(([section, old]) => [section.id, old.id]));
}

function place(sections: Section[], kept: Map<string, string>): Placed[] {
  return sections.flatMap(({ id, checks }) => {
    const names = checks.map((check) => nameOf(check));
    return checks.map((check, at) => ({
      check,
      sectionId: kept.get(id) ?? id,
      name: names[at] ?? '',
      before: names[at - 1] ?? '',
      after: names[at + 1] ?? '',
    }));
  });
}

function nameOf(check: Check, label = check.label): string {
  return JSON.stringify([check.kind, folded(label), folded(check.part ?? '')]);
}

function detailsOf(check: Check): string {
  return JSON.stringify([check.location, unitOf(check), limitsOf(check)]);
}

/** "Oil pressure (25-35 psi)" is the same check as "Oil pressure (25-40 psi)"; "Pump 1" is not "Pump 2". */
export function withoutLimits(label: string): string {
  const text = withPlainSigns(label);
  const isLimit = (form: Form): boolean =>
    text[form.start - 1] === '('
      ? form.shape !== 'number' || form.units.some(Boolean)
      : form.shape === 'bound' || (form.shape !== 'number' && form.units.some(Boolean));
  return findForms(text)
    .filter(isLimit)
    .reduce((rest, form) => rest.replace(form.text, ''), text)
    .replace(/[().]/g, '');
}

interface Pass<Item> {
  keyOf: (item: Item) => string;
  /** Pairs a key only when each side has it once. Otherwise equals pair off in order. */
  onlyIfSole?: boolean;
}

/** The old item for each new one that has a match. Each pass sees what the earlier ones left. */
function match<Item>(olds: Item[], news: Item[], passes: Pass<Item>[]): Map<Item, Item> {
  const pairs = new Map<Item, Item>();
  for (const { keyOf, onlyIfSole } of passes) {
    const paired = new Set(pairs.values());
    const oldsByKey = groupBy(
      olds.filter((old) => !paired.has(old)),
      keyOf,
    );
    for (const [key, items] of groupBy(
      news.filter((item) => !pairs.has(item)),
      keyOf,
    )) {
      const candidates = oldsByKey.get(key) ?? [];
      if (onlyIfSole && (items.length > 1 || candidates.length > 1)) continue;
      for (const [at, item] of items.entries()) {
        const old = candidates[at];
        if (old) pairs.set(item, old);
      }
    }
  }
  return pairs;
}
