import { resolve } from 'node:path';
import { Option } from 'commander';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import { UserError } from '../platform/user-error.ts';

/** A flag that the environment can give too: `--log-level` is `SHIFTCHECK_LOG_LEVEL`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`SHIFTCHECK_${option.name().toUpperCase().replaceAll('-', '_')}`);
}

export function dataOption(): Option {
  return setting('--data <dir>', 'the folder of the private database and its backups').default(
    'shiftcheck-data',
  );
}

export function urlSetting(name: string): string | undefined {
  const url = process.env[name] || undefined;
  // It holds a password, so the message does not repeat it.
  if (url && !/^postgres(ql)?:\/\//.test(url)) {
    throw new UserError(`${name} must look like postgres://user:password@host:5432/database.`);
  }
  return url;
}

export function databaseSettings(options: { data: string }): DatabaseSettings {
  return { dataDir: resolve(options.data), databaseUrl: urlSetting('DATABASE_URL') };
}
