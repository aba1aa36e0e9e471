import { sql } from 'drizzle-orm';
import { rowName } from '../../core/log/row-digests.ts';
import type { RowFault, RowFaults } from '../../core/log/row-fault.ts';
import { siteColumn, siteTables } from '../../core/log/site-tables.ts';
import { siteList, sites } from '../../core/sites/tables.ts';
import { cursorRows } from '../../platform/cursor-pages.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';

// What the check of no single site would come across.

export async function* checkSiteList(tx: Db): RowFaults {
  const [list] = await tx.select().from(siteList);
  if (!list) {
    yield { row: 'site_list', what: 'has been emptied' };
    return;
  }
  if (list.hash !== list.sites.reduce((hash, { id }) => sha256Sync(hash + id), '')) {
    yield { row: 'site_list', what: 'has been altered' };
  }
  const present = new Set((await tx.select({ id: sites.id }).from(sites)).map(({ id }) => id));
  for (const { id, name } of list.sites) {
    if (!present.delete(id)) yield { row: `sites/${id}`, what: `(${name}) was deleted` };
  }
  for (const id of present) yield { row: `sites/${id}`, what: 'is not in the list of sites' };
}

export async function* checkTables(tx: Db): RowFaults {
  for (const table of await siteTables(tx)) {
    const { name, key } = table;
    if (key.length === 0) {
      yield { row: name, what: 'has no primary key, so its rows cannot be checked' };
    }
    yield* cursorRows<RowFault>(
      tx,
      sql`
      select ${rowName(name, key)} as row, format('names a site that does not exist: %s', ${siteColumn(table)}) as what
      from ${sql.identifier(name)}
      where not exists (select from sites as site where site.id = ${siteColumn(table)})`,
    );
  }
}
