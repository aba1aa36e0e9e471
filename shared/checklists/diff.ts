import { KIND_FIELDS, type KindField } from '../checks/kinds.ts';
import type { Shown } from '../checks/rules.ts';
import { canonicalJson } from '../hash.ts';
import { type Check, type ChecklistContent, checkName, type Section } from './checklist.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
export type Field = Exclude<
  KeysOf<ChecklistContent | Section | Check>,
  'id' | 'sections' | 'checks' | keyof Shown
>;

/** A record, so that a field added to the model cannot be left out. */
const COMMON_FIELDS = Object.keys({
  secondLanguage: true,
  title: true,
  secondTitle: true,
  allowBulk: true,
  label: true,
  secondLabel: true,
  part: true,
  secondPart: true,
  kind: true,
  equipmentCode: true,
  location: true,
  secondLocation: true,
  instructions: true,
  secondInstructions: true,
  documents: true,
  appliesWhen: true,
  whenAbnormal: true,
  criticalInstruction: true,
  secondCriticalInstruction: true,
  callNumber: true,
} satisfies Record<Exclude<Field, KindField>, true>) as Field[];

const FIELDS = COMMON_FIELDS.flatMap((field) =>
  field === 'kind' ? [field, ...KIND_FIELDS] : field,
);

export type Item = ChecklistContent | Section | Check;

export interface Change {
  /** Without it, the item was added. */
  before?: Item;
  /** Without it, the item was removed. */
  after?: Item;
  /** For a check: the title of its section, and of the one it left. */
  section?: string;
  formerSection?: string;
  moved: boolean;
  fields: Field[];
}

/** The sorts of change. One item can be both moved and changed. */
export const IS = {
  added: (change: Change): boolean => !change.before,
  removed: (change: Change): boolean => !change.after,
  moved: (change: Change): boolean => change.moved,
  changed: (change: Change): boolean => change.fields.length > 0,
};
export const SORTS = Object.keys(IS) as (keyof typeof IS)[];

export function nameOf(item: Item): string {
  return 'label' in item ? checkName(item) : item.title;
}

type Fields = Partial<Record<Field, unknown>>;

export function changedFields(before: Fields, after: Fields): Field[] {
  // A switch that is off or a text that is empty is the same as none.
  const valueIn = (item: Fields, field: Field): string => canonicalJson(item[field] || null);
  return FIELDS.filter(
    (field) => before[field] !== after[field] && valueIn(before, field) !== valueIn(after, field),
  );
}

/** The fewest items whose moving explains the new order: all but its longest rising run. */
function reordered(before: { id: string }[], after: { id: string }[]): string[] {
  type Run = { id: string; place: number; rest?: Run };
  const places = new Map(before.map(({ id }, place) => [id, place]));
  const runs: Run[] = [];
  const moved = new Set<string>();
  for (const { id } of after) {
    const place = places.get(id);
    if (place === undefined) continue;
    const length = runs.findLastIndex((run) => run.place < place) + 1;
    runs[length] = { id, place, rest: runs[length - 1] };
    moved.add(id);
  }
  for (let run = runs.at(-1); run; run = run.rest) moved.delete(run.id);
  return [...moved];
}

type Placed = { item: Section | Check; parent?: Section };

function placesOf({ sections }: ChecklistContent): Map<string, Placed> {
  const all = sections.flatMap((parent): Placed[] => [
    { item: parent },
    ...parent.checks.map((item) => ({ item, parent })),
  ]);
  return new Map(all.map((placed) => [placed.item.id, placed]));
}

/** What differs between two versions, in the order of the second, with what was removed last. */
export function diff(before: ChecklistContent, after: ChecklistContent): Change[] {
  const [olds, news] = [placesOf(before), placesOf(after)];
  const oldChecks = new Map(before.sections.map(({ id, checks }) => [id, checks]));
  const moved = new Set([
    ...reordered(before.sections, after.sections),
    ...after.sections.flatMap(({ id, checks }) => reordered(oldChecks.get(id) ?? [], checks)),
  ]);

  const changes: Change[] = [{ before, after, moved: false, fields: changedFields(before, after) }];
  for (const [id, { item, parent }] of news) {
    const old = olds.get(id);
    const hasLeft = old?.parent !== undefined && old.parent.id !== parent?.id;
    changes.push({
      before: old?.item,
      after: item,
      section: parent?.title,
      formerSection: hasLeft ? old.parent?.title : undefined,
      moved: hasLeft || moved.has(id),
      fields: old ? changedFields(old.item, item) : [],
    });
  }
  for (const [id, { item, parent }] of olds) {
    if (news.has(id)) continue;
    changes.push({ before: item, section: parent?.title, moved: false, fields: [] });
  }
  return changes.filter(
    (change) => !change.before || !change.after || change.moved || change.fields.length > 0,
  );
}
