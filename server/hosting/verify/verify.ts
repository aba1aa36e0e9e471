import { checkDigests } from '../../core/log/compare-rows.ts';
import type { RowFault, RowFaults } from '../../core/log/row-fault.ts';
import { type SiteRow, sites } from '../../core/sites/tables.ts';
import { checkAnswers } from '../../features/answers/replay.ts';
import { checkPhotos } from '../../features/photos/check-photos.ts';
import { checkRounds } from '../../features/rounds/check-rounds.ts';
import { checkDeliveries } from '../../features/tasks/check-deliveries.ts';
import { type Db, inSnapshot } from '../../platform/database.ts';
import { checkSiteList, checkTables } from './check-database.ts';
import { checkHead, checkLog } from './check-log.ts';

/** Counted for each table, so that a flood in one cannot hide a single row of another. */
export const MAX_NAMED_A_TABLE = 100;

export interface Verdict {
  /** Undefined for what belongs to no site that is there. */
  site: SiteRow | undefined;
  faults: RowFault[];
  /** By table: how many more faults it has. */
  unnamed: Record<string, number>;
}

/** By what they check. */
type Checks<Subject> = Record<string, (tx: Db, subject: Subject) => RowFaults>;

const SITE_CHECKS: Checks<SiteRow> = {
  log: checkLog,
  sites: checkHead,
  rowDigests: checkDigests,
  rounds: checkRounds,
  answers: checkAnswers,
  photos: checkPhotos,
  commands: checkDeliveries,
};

const DATABASE_CHECKS: Checks<undefined> = { site_list: checkSiteList, tables: checkTables };

async function runChecks<Subject extends SiteRow | undefined>(
  db: Db,
  site: Subject,
  checks: Checks<Subject>,
): Promise<Verdict> {
  const verdict: Verdict = { site, faults: [], unnamed: {} };
  const counts = new Map<string, number>();
  function note(fault: RowFault): void {
    const [table = ''] = fault.row.split('/');
    const count = (counts.get(table) ?? 0) + 1;
    counts.set(table, count);
    if (count <= MAX_NAMED_A_TABLE) verdict.faults.push(fault);
    else verdict.unnamed[table] = count - MAX_NAMED_A_TABLE;
  }

  for (const [name, check] of Object.entries(checks)) {
    // A forged row can be too broken to read. That is a fault, and the other checks still run.
    await db
      .transaction(async (tx) => {
        for await (const fault of check(tx, site)) note(fault);
      })
      .catch((error: Error) => {
        // A failed query's own message has its parameters, and one is the site's secret key.
        const { message } = error.cause instanceof Error ? error.cause : error;
        verdict.faults.push({ row: name, what: `could not all be checked: ${message}` });
      });
  }
  return verdict;
}

/** A verdict for each site, and last one for the rest of the database. It needs a transaction. */
export async function verdictsIn(tx: Db): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const site of await tx.select().from(sites).orderBy(sites.createdAtMs)) {
    verdicts.push(await runChecks(tx, site, SITE_CHECKS));
  }
  return [...verdicts, await runChecks(tx, undefined, DATABASE_CHECKS)];
}

/** Checks each site's chain, and that its records follow from it. Tablets may sync meanwhile. */
export function verifyDatabase(pool: Db): Promise<Verdict[]> {
  return inSnapshot(pool, verdictsIn);
}
