import { and, desc, eq, isNotNull, max, sql } from 'drizzle-orm';
import type { ResultOf } from '../../../shared/api/endpoint.ts';
import type { listOwners } from '../../../shared/findings/api.ts';
import { byName } from '../../../shared/names.ts';
import type { Db } from '../../platform/database.ts';

import { membersOf } from '../members/members.ts';
import { operators } from '../operators/tables.ts';
import { findings } from './tables.ts';

const MAX_EARLIER_OWNERS = 200;

export const ownerOf = sql<string>`finding ->> 'assignee'`;

export async function ownersAt(db: Db, siteId: string): Promise<ResultOf<typeof listOwners>> {
  const earlier = await db
    .select({ name: ownerOf })
    .from(findings)
    .where(and(eq(findings.siteId, siteId), isNotNull(ownerOf)))
    .groupBy(ownerOf)
    .orderBy(desc(max(findings.seq)))
    .limit(MAX_EARLIER_OWNERS);
  const members = (await membersOf(db, siteId)).filter(({ role }) => role !== 'viewer');
  const crew = await db
    .select({ name: operators.name })
    .from(operators)
    .where(and(eq(operators.siteId, siteId), eq(operators.disabled, false)));
  return {
    earlier: earlier.map(({ name }) => name),
    people: [...new Set([...members, ...crew.sort(byName)].map(({ name }) => name))],
  };
}
