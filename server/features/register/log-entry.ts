import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Register } from '../../../shared/equipment/register.ts';
import { type ChangeFields, changesBetween } from '../../../shared/log/changes.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import type { Plan } from '../../../shared/register/plan.ts';
import { uuid } from '../../../shared/text.ts';
import type { NewEvent } from '../../core/log/write-site.ts';
import { sha256Sync } from '../../platform/secrets.ts';

type Step = Plan['steps'][number];

/** The UUID that an entry's events are filed under. */
export function subjectOf(id: string): string {
  if (uuid.safeParse(id).success) return id;
  return sha256Sync(id).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** With names in place of ids, as they were then. */
function fieldsOf(entry: Equipment | undefined, { get }: Register): ChangeFields {
  const [place, mergedInto] = [entry?.parentId, entry?.mergedInto].map(get);
  return {
    ...entry,
    place: place && entryLabel(place),
    mergedInto: mergedInto && entryLabel(mergedInto),
  };
}

function verbOf({ was, entry }: Step): 'added' | 'removed' | 'changed' | 'merged' | 'unmerged' {
  if (!was) return 'added';
  if (entry.removed) return 'removed';
  if (was.mergedInto === entry.mergedInto) return 'changed';
  return entry.mergedInto ? 'merged' : 'unmerged';
}

export function eventOf(step: Step, { before, after }: Plan): NewEvent {
  const { id, name, code } = step.entry;
  const changes = changesBetween(
    step.was ? fieldsOf(step.was, before) : { name },
    step.entry.removed ? { name } : fieldsOf(step.entry, after),
  );
  const data = { id, name, code, changes };
  return { type: `equipment.${verbOf(step)}`, subject: subjectOf(id), data };
}
