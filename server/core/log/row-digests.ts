import { type SQL, sql } from 'drizzle-orm';
import { unloggedColumns } from './unlogged.ts';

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
  const key = keyColumns
    .filter((name) => name !== 'site_id')
    .map((name) => sql`, ${sql.identifier(table)}.${sql.identifier(name)}`);
  return sql`concat_ws('/', ${table}::text${sql.join(key)})`.mapWith(String);
}

/** Screens show a member by the name and email of their account, which belongs to no site. */
function loggedFields(table: string, alias: string): SQL {
  const omitted = unloggedColumns(table).map((path) => `#- '{${path.replace('.', ',')}}'`);
  const own = `(to_jsonb("${alias}".*) ${omitted.join(' ')})`;
  const account = `(select jsonb_build_array(name, email) from users where id = "${alias}".user_id)`;
  return sql.raw(
    table === 'memberships' ? `${own} || jsonb_build_object('account', ${account})` : own,
  );
}

/** PostgreSQL works it out, so it is of the row just as it is stored. A migration defines how. */
export function rowDigest(table: string, digestKey: string, alias = table): SQL<string> {
  return sql`row_digest(${digestKey}, ${loggedFields(table, alias)})`;
}

/** The same without the stored function, which whoever can forge a row could also replace. */
export function independentRowDigest(table: string, digestKey: string): SQL<string> {
  return sql`(
    select left(encode(sha256(convert_to(${digestKey}::text || jsonb_object_agg(field, content)::text, 'UTF8')), 'hex'), 32)
    from jsonb_each(${loggedFields(table, table)}) as fields (field, content) where content <> 'null')`;
}
