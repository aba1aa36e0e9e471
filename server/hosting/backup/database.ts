import postgres, { type Sql } from 'postgres';
import { withTlsSettings } from '../../platform/database-url.ts';
import { UserError } from '../../platform/user-error.ts';

export type Contents = 'shiftcheck' | 'damaged' | 'empty' | 'foreign';

/** Runs `work` on a connection of its own, and closes it. */
export async function connected<T>(url: string, work: (sql: Sql) => Promise<T>): Promise<T> {
  const sql = postgres(withTlsSettings(url), { max: 1, max_lifetime: null, onnotice: () => {} });
  try {
    return await work(sql);
  } finally {
    await sql.end();
  }
}

/** The driver also takes a list of hosts, which cannot be handed on to PostgreSQL's programs. */
export function parseDatabaseUrl(url: string): URL {
  const parsed = URL.parse(url);
  if (parsed && !parsed.host.includes(',')) return parsed;
  throw new UserError('For this command, DATABASE_URL must name one host: the primary.');
}

export function databaseName(url: string): string {
  const { pathname, username } = parseDatabaseUrl(url);
  return decodeURIComponent(pathname.slice(1) || username);
}

/** The URL of another database on the same server. */
export function urlFor(url: string, database: string): string {
  const other = parseDatabaseUrl(url);
  other.pathname = encodeURIComponent(database);
  return other.href;
}

/** A database cannot be renamed through a connection to itself, and may not be there at all. */
export function maintenanceUrl(url: string): string {
  return urlFor(url, databaseName(url) === 'postgres' ? 'template1' : 'postgres');
}

export function contentsOf(url: string): Promise<Contents> {
  return connected(url, async (sql) => {
    const rows = await sql<{ name: string }[]>`
      select oid::regclass::text as name from pg_class
      where relkind in ('r', 'p')
        and relnamespace::regnamespace::text not in ('pg_catalog', 'information_schema')`;
    const tables = new Set(rows.map(({ name }) => name));
    const migrated = tables.delete('drizzle.__drizzle_migrations');
    const found = ['sites', 'log'].filter((name) => tables.has(name)).length;
    if (migrated && found === 2) return 'shiftcheck';
    if (found + Number(migrated) === 2) return 'damaged';
    return tables.size === 0 ? 'empty' : 'foreign';
  });
}

export async function databaseBytes(sql: Sql): Promise<number> {
  const [row] = await sql`select pg_database_size(current_database()) as bytes`;
  return Number(row?.bytes);
}

/** Of a URL that lists several hosts, the URL of the one that takes writes. */
export async function primaryUrl(url: string): Promise<string> {
  const [, before, hosts = '', after] = /^([^/]+\/\/(?:[^/?]*@)?)([^/?]*)(.*)$/.exec(url) ?? [];
  if (!hosts.includes(',')) return url;
  for (const host of hosts.split(',')) {
    const single = parseDatabaseUrl(`${before}${host}${after}`);
    single.searchParams.delete('target_session_attrs');
    const writable = await connected(
      single.href,
      (sql) => sql`select where not pg_is_in_recovery()`,
    ).catch(() => []);
    if (writable.length > 0) return single.href;
  }
  throw new UserError('None of the hosts in DATABASE_URL takes writes.');
}

/** A pooler greets a client with a process id of its own making. */
export function isPooled(url: string): Promise<boolean> {
  return connected(url, async (sql) => {
    const rows = await sql`select pg_backend_pid() as pid`;
    return rows[0]?.pid !== rows.state.pid;
  });
}
