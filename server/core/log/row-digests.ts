import { type SQL, sql } from 'drizzle-orm';
import { UNLOGGED_COLUMNS } from './unlogged.ts';

/**
 * An event's data ends with this field if the event wrote rows, so the hash chain covers it:
 * `"rowDigests":{"operators/0b1f…":["51d0…","9c4e…"],"memberships/77aa…":["e3b8…",null]}`.
 */
export const ROW_DIGESTS = 'rowDigests';

/** Null where there is no row. `before` keeps a later honest write from covering up a forgery. */
export type RowDigests = Record<string, [before: string | null, after: string | null]>;

export function withDigests(data: string, added: RowDigests): string {
  const { [ROW_DIGESTS]: digests = {}, ...rest } = JSON.parse(data);
  for (const [name, [before, after]] of Object.entries(added)) {
    digests[name] = [name in digests ? digests[name][0] : before, after];
  }
  return JSON.stringify({ ...rest, [ROW_DIGESTS]: digests });
}

/** What the log calls a row: its table and its primary key, less the site. */
export function rowName(table: string, keyColumns: string[]): SQL<string> {
  const key = keyColumns.filter((name) => name !== 'site_id').map((name) => `"${table}"."${name}"`);
  return sql.raw(`concat_ws('/', ${[`'${table}'`, ...key].join(', ')})`).mapWith(String);
}

/** PostgreSQL works it out, so it is of the row just as it is stored. A migration defines how. */
export function rowDigest(table: string, digestKey: string, alias = table): SQL<string> {
  const omitted = (UNLOGGED_COLUMNS[table] ?? []).map((path) => `#- '{${path.replace('.', ',')}}'`);
  return sql`row_digest(${digestKey}, ${sql.raw(`to_jsonb("${alias}".*) ${omitted.join(' ')}`)})`;
}
