#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { PACKAGE_ROOT } from '../platform/package-root.ts';
import { explain } from './explain.ts';

/** Only the command that is asked for gets loaded, so that the others cost it no time. */
const COMMANDS: [name: string, summary: string, load: () => Promise<Command>][] = [
  ['start', 'run the server', async () => (await import('./start.ts')).startCommand],
  ['demo', 'run it with a sample site', async () => (await import('./start.ts')).demoCommand],
  [
    'import',
    'publish a checklist from a sheet',
    async () => (await import('./import.ts')).importCommand,
  ],
  [
    'backup',
    'write everything to one file',
    async () => (await import('./backup.ts')).backupCommand,
  ],
  [
    'restore',
    'go back to a copy or a backup',
    async () => (await import('./restore.ts')).restoreCommand,
  ],
  [
    'verify',
    'check that no record was changed',
    async () => (await import('./verify.ts')).verifyCommand,
  ],
  [
    'reset-password',
    'let a locked-out person into the console',
    async () => (await import('./reset-password.ts')).resetPasswordCommand,
  ],
];

// A blank line in a Compose or systemd settings file means "not set".
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('SHIFTCHECK_') && value === '') delete process.env[name];
}

const { description, version } = JSON.parse(
  readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8'),
);
const program = new Command('shiftcheck').description(description).version(version);
const asked = process.argv.slice(2).find((word) => word !== 'help');
for (const [name, summary, load] of COMMANDS) {
  program.addCommand((name === asked ? await load() : new Command(name)).summary(summary));
}

try {
  await program.parseAsync();
} catch (error) {
  const explanation = explain(error);
  if (explanation === undefined) throw error;
  console.error(explanation);
  process.exitCode = 1;
}
