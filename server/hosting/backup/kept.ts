// A restore keeps the database that it replaces, under a name that says when.
import { UserError } from '../../platform/user-error.ts';
import { connected, maintenanceUrl, urlFor } from './database.ts';

const KEPT_NAME = /^\w*_replaced_(\d{4})(\d\d)(\d\d)_(\d\d)(\d\d)(\d\d)(\d{3})$/;

/** Within PostgreSQL's 63 bytes, and typeable without quotes. */
export function keptName(name: string, atMs: number): string {
  const stamp = new Date(atMs)
    .toISOString()
    .replace('T', '_')
    .replaceAll(/[-:.Z]/g, '');
  return `${name.toLowerCase().replaceAll(/\W/g, '_').slice(0, 32)}_replaced_${stamp}`;
}

/** When it was replaced, if this is a kept database's name. */
export function keptAtMs(name: string): number | undefined {
  if (!KEPT_NAME.test(name)) return undefined;
  return Date.parse(name.replace(KEPT_NAME, '$1-$2-$3T$4:$5:$6.$7Z')) || undefined;
}

/** The URL of a kept database on the server of `url`. */
export async function keptUrl(url: string, name: string): Promise<string> {
  const rows = await connected(
    maintenanceUrl(url),
    (sql) => sql<{ datname: string }[]>`select datname from pg_database order by datname`,
  );
  const kept = rows.map(({ datname }) => datname).filter(keptAtMs);
  if (kept.includes(name)) return urlFor(url, name);
  const others = kept.length > 0 ? `These are kept:\n  ${kept.join('\n  ')}` : 'None is kept here.';
  throw new UserError(`There is no kept database ${name}. ${others}`);
}
