import { and, desc, eq, isNotNull, max, sql } from 'drizzle-orm';
import type { ResultOf } from '../../../shared/api/endpoint.ts';
import type { listOwners } from '../../../shared/findings/api.ts';
import { byName } from '../../../shared/names.ts';
import { readEvents } from '../../core/log/read-events.ts';
import type { Db } from '../../platform/database.ts';
import { membersOf } from '../members/members.ts';
import type { Named } from '../members/name-change.ts';
import { operators } from '../operators/tables.ts';
import { findings, isOpen } from './tables.ts';

const MAX_EARLIER_OWNERS = 200;

export const ownerOf = sql<string>`finding ->> 'assignee'`;

/** The supervisors and admins, and then the operators who are not disabled. */
export async function peopleAt(db: Db, siteId: string): Promise<Named[]> {
  const members = (await membersOf(db, siteId)).filter(({ role }) => role !== 'viewer');
  const crew = await db
    .select({ id: operators.id, name: operators.name })
    .from(operators)
    .where(and(eq(operators.siteId, siteId), eq(operators.disabled, false)));
  return [...members, ...crew.sort(byName)];
}

/** The names of those who were removed, and those that people had before a renaming. */
async function namesGone(db: Db, siteId: string): Promise<Set<unknown>> {
  const types = ['member.removed', 'member.updated', 'operator.updated'] as const;
  return new Set(
    (await readEvents(db, siteId, types)).map(({ type, data }) =>
      type === 'member.removed'
        ? data.name
        : data.changes?.find(({ field }) => field === 'name')?.from,
    ),
  );
}

export async function ownersAt(db: Db, siteId: string): Promise<ResultOf<typeof listOwners>> {
  const owners = await db
    .select({ name: ownerOf, hasOpen: sql<boolean>`bool_or(${isOpen})` })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), isNotNull(ownerOf)))
    .groupBy(ownerOf)
    .orderBy(desc(max(findings.seq)))
    .limit(MAX_EARLIER_OWNERS);
  const people = new Set((await peopleAt(db, siteId)).map(({ name }) => name));
  const gone = await namesGone(db, siteId);
  const former = owners
    .filter(({ name, hasOpen }) => gone.has(name) && !hasOpen && !people.has(name))
    .map(({ name }) => name);
  const earlier = owners.map(({ name }) => name).filter((name) => !former.includes(name));
  return { earlier, former, people: [...people] };
}
