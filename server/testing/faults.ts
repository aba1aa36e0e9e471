import { verifyDatabase } from '../hosting/verify/verify.ts';
import type { Db } from '../platform/database.ts';

/** What `shiftcheck verify` would say against a database, or against one site of it. */
export async function faultsIn(db: Db, siteId?: string): Promise<string[]> {
  return (await verifyDatabase(db))
    .filter(({ site }) => !siteId || site?.id === siteId)
    .flatMap(({ faults }) => faults.map(({ row, what }) => `${row} ${what}`));
}
