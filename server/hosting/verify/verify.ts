import { and, eq } from 'drizzle-orm';
import { BEFORE_FIRST, checkChain, type Fault, readLog } from '../../core/log/check-chain.ts';
import { type Difference, differences, firstOverwritten } from '../../core/log/compare-rows.ts';
import { log } from '../../core/log/tables.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { checkAnswers } from '../../features/answers/replay.ts';
import { answers } from '../../features/answers/tables.ts';
import { checkPhotos } from '../../features/photos/check-photos.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';

export interface Verdict {
  site: SiteRow;
  fault: Fault | undefined;
}

export function checkSiteChain(db: Db, site: SiteRow): Promise<Fault | undefined> {
  return checkChain(readLog(db, site.id), BEFORE_FIRST, { seq: site.headSeq, hash: site.headHash });
}

function faultOf({ name, stored, logged, seq }: Difference, site: SiteRow): Fault {
  if (seq === null) return { seq: site.headSeq, what: `ends a log that never wrote row ${name}` };
  if (logged === null) return { seq, what: `deleted row ${name}, which has been put back` };
  return { seq, what: `wrote row ${name}, which ${stored ? 'has been altered' : 'is missing'}` };
}

async function checkRows(db: Db, site: SiteRow): Promise<Fault[]> {
  const faults = (await firstOverwritten(db, site)).map(({ seq, name }) => ({
    seq,
    what: `wrote over row ${name}, which had been tampered with`,
  }));
  const { value: page = [] } = await differences(db, site).next();
  return [...faults, ...page.map((row) => faultOf(row, site))];
}

async function firstFault(db: Db, site: SiteRow): Promise<Fault | undefined> {
  const broken = await checkSiteChain(db, site);
  if (broken) return broken;

  const faults = [...(await checkRows(db, site)), ...(await checkPhotos(db, site))];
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
