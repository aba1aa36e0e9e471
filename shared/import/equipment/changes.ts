import * as z from 'zod';
import { type Equipment, matchKey } from '../../equipment/equipment.ts';
import type { Register } from '../../equipment/register.ts';
import { inNaturalOrder } from '../../names.ts';
import { entryLabel } from '../../register/faults.ts';
import { byId, type Plan } from '../../register/plan.ts';
import { FACTS, type Fact } from './row.ts';

/** What a table or a checklist does to one entry, in names that a person can check. */
export const entryChangeSchema = z.object({
  label: z.string(),
  isNew: z.boolean(),
  facts: z.array(z.object({ fact: z.enum(FACTS), from: z.string(), to: z.string() })),
  /** A known code that its new one may be a slip for: P-1 for P1, or 007 for 7. */
  resembles: z.string().optional(),
});
export type EntryChange = z.infer<typeof entryChangeSchema>;

function looseKey(code: string): string {
  const runs = matchKey(code).match(/\p{L}+|\d+/gu) ?? [code];
  return runs.map((run) => run.replace(/^0+(?=\d)/, '')).join(' ');
}

function textsOf(register: Register, entry: Equipment | undefined): Record<Fact, string> {
  const { code = '', name = '', type = '', tags = [], documents = [], parentId = '' } = entry ?? {};
  const place = register.lineage(parentId).map(entryLabel).reverse().join(' > ');
  return { code, name, type, place, tags: tags.join(', '), documents: documents.join('; ') };
}

/** For the entries that a plan saves, and for those that a checklist's codes imply. */
export function entryChanges(before: Register, { steps, after }: Plan): EntryChange[] {
  const [known, saved] = [byId(before.entries), byId(steps.map(({ entry }) => entry))];
  const codes = new Map(
    before.entries.flatMap(({ code }) => (code ? [[looseKey(code), code]] : [])),
  );
  const changes = after.entries.flatMap((entry) => {
    if (!entry.code && !saved.has(entry.id)) return [];
    const was = known.get(entry.id);
    const [from, to] = [textsOf(before, was), textsOf(after, entry)];
    // What is in a place that moves or is renamed has not itself changed.
    const hasMoved = after.get(was?.parentId) !== after.get(entry.parentId);
    const facts = FACTS.filter((fact) => (fact === 'place' ? hasMoved : from[fact] !== to[fact]))
      .filter((fact) => was || (fact !== 'code' && fact !== 'name'))
      .map((fact) => ({ fact, from: from[fact], to: to[fact] }));
    if (was && facts.length === 0) return [];
    const resembles = entry.code && !was ? codes.get(looseKey(entry.code)) : undefined;
    return { label: entryLabel(entry), isNew: !was, facts, resembles };
  });
  return changes.sort((a, b) => inNaturalOrder(a.label, b.label));
}
