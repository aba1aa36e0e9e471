import { and, eq } from 'drizzle-orm';
import { BEFORE_FIRST, checkChain, type Fault, readLog } from '../../core/log/check-chain.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { checkAnswers } from '../../features/answers/replay.ts';
import { answers } from '../../features/answers/tables.ts';
import { checklistVersions } from '../../features/checklists/tables.ts';
import { digestOf } from '../../features/checklists/versions.ts';
import { checkPhotos } from '../../features/photos/check-photos.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';
import { checkEntries } from './check-entries.ts';

export interface Verdict {
  site: SiteRow;
  fault: Fault | undefined;
}

export function checkSiteChain(db: Db, site: SiteRow): Promise<Fault | undefined> {
  return checkChain(readLog(db, site.id), BEFORE_FIRST, { seq: site.headSeq, hash: site.headHash });
}

/** Answers are judged by these, so a limit changed in the database must not go unnoticed. */
async function checkChecklists(db: Db, siteId: string): Promise<Fault[]> {
  const published = await db
    .select({ seq: log.seq, data: log.data, content: checklistVersions.content })
    .from(log)
    .leftJoin(
      checklistVersions,
      and(eq(checklistVersions.siteId, log.siteId), eq(checklistVersions.seq, log.seq)),
    )
    .where(and(eq(log.siteId, siteId), eq(log.type, 'checklist.published')));
  return published
    .filter(({ data, content }) => !content || digestOf(content) !== JSON.parse(data).digest)
    .map(({ seq }) => ({ seq, what: 'published a checklist that is no longer as it was' }));
}

async function firstFault(db: Db, site: SiteRow): Promise<Fault | undefined> {
  const broken = await checkSiteChain(db, site);
  if (broken) return broken;

  const faults = [
    ...(await checkChecklists(db, site.id)),
    ...(await checkEntries(db, site.id)),
    ...(await checkPhotos(db, site)),
  ];
  const rounds = await db
    .select({ id: log.subject })
    .from(log)
    .where(and(eq(log.siteId, site.id), eq(log.type, 'request.confirm')))
    .union(db.select({ id: answers.roundId }).from(answers).where(eq(answers.siteId, site.id)));
  for (const { id } of rounds) if (id) faults.push(...(await checkAnswers(db, site.id, id)));
  return faults.sort((a, b) => a.seq - b.seq)[0];
}

/** Checks each site's chain, and that its records follow from it. Tablets may sync meanwhile. */
export function verifySites(pool: Db): Promise<Verdict[]> {
  return inSnapshot(pool, async (db) => {
    const verdicts: Verdict[] = [];
    for (const site of await db.select().from(sites).orderBy(sites.createdAtMs)) {
      verdicts.push({ site, fault: await firstFault(db, site) });
    }
    return verdicts;
  });
}
