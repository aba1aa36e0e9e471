import { and, desc, eq, inArray, sql } from 'drizzle-orm';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import { checkKey } from '../../../shared/checklists/places.ts';
import type { Point } from '../../../shared/equipment/register.ts';
import type { Answered } from '../../../shared/register/machine-api.ts';
import { pager } from '../../platform/page.ts';
import { answers, hasNote } from '../answers/tables.ts';
import { catalogue } from '../checklists/catalogue.ts';
import { rounds } from '../rounds/tables.ts';
import type { Reader } from '../tasks/details.ts';

export async function pageOfNotes(
  { db, siteId }: Reader,
  points: Point[],
  query: PageQuery,
): Promise<Page<Answered>> {
  const { where, limit, page } = pager(answers.seq, query);
  const checks = points.flatMap((point) => point.checks);
  const checkIds = checks.map(({ checkId }) => checkId);
  // A copy of a checklist may have the same check ids.
  const isOnMachine = inArray(
    sql`${rounds.checklistId} || '/' || ${answers.checkId}`,
    checks.map(checkKey),
  );
  const rows = await db
    .select({ answer: answers, checklistId: rounds.checklistId })
    .from(answers)
    .innerJoin(rounds, and(eq(rounds.siteId, answers.siteId), eq(rounds.id, answers.roundId)))
    .where(
      and(
        eq(answers.siteId, siteId),
        inArray(answers.checkId, checkIds),
        hasNote,
        isOnMachine,
        where,
      ),
    )
    .orderBy(desc(answers.seq))
    .limit(limit);
  const { items, next } = page(
    rows,
    ({ answer }) => answer.seq,
    (row) => row,
  );

  const versionOf = catalogue(db, siteId);
  const notes: Answered[] = [];
  for (const { answer, checklistId } of items) {
    const { roundId, checkId, standing, conflicts } = answer;
    const confirms = [...standing, ...conflicts].filter(({ note }) => note);
    const version = await versionOf(checklistId, confirms[0]?.checklistVersion ?? 0);
    const check = version?.places.get(checkId)?.check;
    if (check) notes.push({ roundId, check, confirms });
  }
  return { items: notes, next };
}
