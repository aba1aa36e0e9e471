import { type SQL, sql } from 'drizzle-orm';
import type { Db } from './database.ts';

export const PAGE_ROWS = 5000;

/** A query's rows, so that any number takes one page of memory. One at a time, in a transaction. */
export async function* cursorPages<Row>(tx: Db, query: SQL): AsyncGenerator<Row[], undefined> {
  // The last caller may have stopped early.
  await tx.execute('close all');
  await tx.execute(sql`declare pages no scroll cursor for ${query}`);
  for (;;) {
    const page = await tx.execute(sql.raw(`fetch ${PAGE_ROWS} from pages`));
    if (page.length > 0) yield page as Row[];
    if (page.length < PAGE_ROWS) return;
  }
}

export async function* cursorRows<Row>(tx: Db, query: SQL): AsyncGenerator<Row> {
  for await (const page of cursorPages<Row>(tx, query)) yield* page;
}
