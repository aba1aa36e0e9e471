import { randomUUID } from 'node:crypto';
import { differences } from '../../core/log/compare-rows.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';

/**
 * Makes each site's log vouch for its rows as they stand, with one event for each page of rows that
 * it does not already agree with. That also excuses any tampering so far, so a later upgrade names
 * `onlyTables`: those whose rows it rewrote, or to which it added a column with a default.
 */
export async function logBaseline(tx: Db, onlyTables?: string[]): Promise<void> {
  const deps = { db: tx, now: Date.now, newId: randomUUID };
  for (const site of await tx.select().from(sites)) {
    for await (const page of differences(tx, site, onlyTables)) {
      await writeSite(deps, site.id, SYSTEM, async ({ append, addDigests }) => {
        append({ type: 'site.baselined', data: { rows: page.length } });
        addDigests(Object.fromEntries(page.map((row) => [row.name, [row.logged, row.stored]])));
      });
    }
  }
}
