import { and, desc, not, type SQL } from 'drizzle-orm';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import type { Finding } from '../../../shared/findings/finding.ts';
import { worstFirst } from '../../../shared/inbox/need.ts';
import { findingBadness } from '../../../shared/inbox/rule.ts';
import type { Db } from '../../platform/database.ts';
import { pager } from '../../platform/page.ts';
import { findings, isOpen } from '../findings/tables.ts';

const STEP_FINDINGS = 500;

type Where = SQL | undefined;

export async function newestFirst(db: Db, where: Where, query: PageQuery): Promise<Page<Finding>> {
  const paging = pager(findings.firstSeq, query);
  const rows = await db
    .select()
    .from(findings)
    .where(and(where, paging.where))
    .orderBy(desc(findings.firstSeq))
    .limit(paging.limit);
  return paging.page(
    rows,
    (row) => row.firstSeq,
    (row) => row.finding,
  );
}

/** Sorted here, so that the order is the inbox's own. A tablet carries as many. */
async function openWorstFirst(db: Db, where: Where): Promise<Finding[]> {
  const rows = await db
    .select({ finding: findings.finding })
    .from(findings)
    .where(and(where, isOpen))
    .orderBy(findings.firstSeq);
  return rows
    .map(({ finding }) => ({ finding, ...findingBadness(finding) }))
    .sort(worstFirst)
    .map(({ finding }) => finding);
}

/** Badness changes and is not unique, so here `before` counts the findings already given. */
export async function worstPage(
  db: Db,
  where: Where,
  { before = 0, limit = 50 }: PageQuery,
): Promise<Page<Finding>> {
  const open = await openWorstFirst(db, where);
  const end = before + limit;
  const first = open.slice(before, end + 1);
  const closed = await db
    .select({ finding: findings.finding })
    .from(findings)
    .where(and(where, not(isOpen)))
    .orderBy(desc(findings.firstSeq))
    .offset(Math.max(0, before - open.length))
    .limit(limit + 1 - first.length);
  const items = [...first, ...closed.map(({ finding }) => finding)];
  return { items: items.slice(0, limit), next: items.length > limit ? end : null };
}

/** In the same order. One that is closed or reopened meanwhile still comes once. */
export async function* everyFinding(db: Db, where: Where): AsyncGenerator<Finding> {
  const open = await openWorstFirst(db, where);
  yield* open;
  const given = new Set(open.map(({ id }) => id));
  let before: number | undefined;
  do {
    const page = await newestFirst(db, where, { before, limit: STEP_FINDINGS });
    yield* page.items.filter(({ id }) => !given.has(id));
    before = page.next ?? undefined;
  } while (before);
}
