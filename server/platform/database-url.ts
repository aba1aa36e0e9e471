const FILE_VARIABLES = {
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
};

/** What the driver's own `ssl` option means, where that is not an `sslmode` already. */
const DRIVER_MODES: Record<string, string> = { true: 'verify-full', false: 'disable' };

/**
 * Spells out a URL's TLS settings as `psql` would take them, so that the driver and PostgreSQL's
 * programs agree. Left alone, the driver tries no TLS and reads few of these variables.
 */
export function withTlsSettings(url: string, env = process.env): string {
  // A list of hosts is more than the URL class can parse.
  const [, address = '', query = ''] = /^([^?]*)\??(.*)$/s.exec(url) ?? [];
  const options = new URLSearchParams(query);
  const roots = options.get('sslrootcert') ?? env.PGSSLROOTCERT;
  const given = options.get('sslmode') || options.get('ssl') || env.PGSSLMODE || env.PGSSL;
  const mode = given
    ? (DRIVER_MODES[given] ?? given)
    : roots === 'system'
      ? 'verify-full'
      : 'prefer';
  options.delete('ssl');
  options.set('sslmode', mode);
  // The driver insists on TLS once it is given a file, which these modes must not.
  if (!['disable', 'allow', 'prefer'].includes(mode)) {
    for (const [option, variable] of Object.entries(FILE_VARIABLES)) {
      const file = env[variable];
      if (file && !options.has(option)) options.set(option, file);
    }
  }
  // PostgreSQL's programs do not read a plus as a space.
  return `${address}?${String(options).replaceAll('+', '%20')}`;
}
