import { type SQL, sql } from 'drizzle-orm';
import { UNLOGGED_COLUMNS } from './unlogged.ts';

/**
 * An event's data ends with this field if the event wrote rows, so the hash chain covers it:
 * `"rowDigests":{"operators/0b1f…":"9c4e…","memberships/77aa…":null}`. Null is a deletion.
 */
export const ROW_DIGESTS = 'rowDigests';
export type RowDigests = Record<string, string | null>;

export function withDigests(data: string, digests: RowDigests): string {
  const { [ROW_DIGESTS]: earlier, ...rest } = JSON.parse(data);
  return JSON.stringify({ ...rest, [ROW_DIGESTS]: { ...earlier, ...digests } });
}

/** What the log calls a row: its table and its primary key, less the site. */
export function rowName(table: string, keyColumns: string[]): SQL<string> {
  const key = keyColumns.filter((name) => name !== 'site_id').map((name) => `"${table}"."${name}"`);
  return sql.raw(`concat_ws('/', ${[`'${table}'`, ...key].join(', ')})`).mapWith(String);
}

/** A row's logged columns, as `jsonb`. */
export function loggedPart(table: string, alias = table): string {
  const omitted = (UNLOGGED_COLUMNS[table] ?? []).map((path) => `#- '{${path.replace('.', ',')}}'`);
  return [`to_jsonb("${alias}".*)`, ...omitted].join(' ');
}

/**
 * PostgreSQL works it out, so it is of the row just as it is stored. Nulls are left out, so a new
 * column that may be null changes no digest. The site's secret key keeps a reader of the log from
 * using a digest to test guesses at a PIN or a password.
 */
export function rowDigest(table: string, digestKey: string): SQL<string> {
  return sql`(
    select left(encode(sha256(convert_to(${digestKey} || jsonb_object_agg(key, value)::text, 'UTF8')), 'hex'), 32)
    from jsonb_each(${sql.raw(loggedPart(table))}) where value <> 'null')`;
}
