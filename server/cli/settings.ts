import type { BlockList } from 'node:net';
import type { Command } from 'commander';
import type { ServeSettings } from '../app/serve.ts';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import { isLoopback, LOOPBACK } from '../hosting/tls/address.ts';
import { UserError } from '../platform/user-error.ts';
import { checkedPlace } from './copy-place.ts';
import { setting, urlSetting } from './options.ts';
import {
  parseClaim,
  parseHost,
  parseIp,
  parseIssuer,
  parseOrigin,
  parsePort,
  parseProxies,
  parseSessionHours,
} from './setting-values.ts';

export interface ServerOptions {
  data: string;
  copyTo?: string;
  port: number;
  host?: string;
  cert?: string;
  key?: string;
  listen?: string;
  publicUrl?: string;
  trustedProxy?: BlockList;
  oidcIssuer?: string;
  oidcClientId?: string;
  oidcEmailClaim: string;
  oidcSessionHours: number;
  logLevel?: string;
  metricsPort?: number;
  metricsListen: string;
}

/** Adds what `start` and `demo` both take. */
export function withServerOptions(command: Command): Command {
  const options = [
    setting('--copy-to <dir>', 'keep a continuous copy in this folder, on another disk or a share'),
    setting('--port <n>', 'the port to listen on; 0 takes a free one')
      .default(8420)
      .argParser(parsePort),
    setting(
      '--host <name>',
      "serve HTTPS to the plant's network under this name or IPv4 address",
    ).argParser(parseHost),
    setting('--cert <file>', 'your own PEM certificate chain for --host, in place of a local CA'),
    setting('--key <file>', "that certificate's PEM key"),
    setting('--listen <ip>', `the address to listen on: ${LOOPBACK}, or all with --host`).argParser(
      parseIp,
    ),
    setting('--public-url <url>', 'the address that people use, behind a reverse proxy').argParser(
      parseOrigin,
    ),
    setting(
      '--trusted-proxy <ips>',
      'addresses or ranges whose X-Forwarded-For is believed',
    ).argParser(parseProxies),
    setting('--oidc-issuer <url>', 'the single sign-on provider').argParser(parseIssuer),
    setting('--oidc-client-id <id>', "ShiftCheck's client id at that provider"),
    setting('--oidc-email-claim <name>', "the claim that holds a person's email, such as upn")
      .default('email')
      .argParser(parseClaim),
    setting('--oidc-session-hours <n>', 'how long a single sign-on lasts')
      .default(12)
      .argParser(parseSessionHours),
    setting('--log-level <level>', 'info, or warn on a terminal').choices([
      'debug',
      'info',
      'warn',
      'error',
      'silent',
    ]),
    setting('--metrics-port <n>', 'serve Prometheus metrics on this port').argParser(parsePort),
    setting('--metrics-listen <ip>', 'the address for metrics')
      .default(LOOPBACK)
      .argParser(parseIp),
  ];
  for (const option of options) command.addOption(option);
  return command;
}

function requireTogether(settings: Record<string, string | undefined>): void {
  const names = Object.keys(settings);
  const given = names.find((name) => settings[name]);
  const missing = names.filter((name) => !settings[name]);
  if (given && missing.length > 0)
    throw new UserError(`${given} also needs ${missing.join(' and ')}.`);
}

/** Checks the settings against each other, and fills in the defaults that depend on others. */
export function serveSettings(options: ServerOptions, database: DatabaseSettings): ServeSettings {
  const { host, cert, key, oidcIssuer: issuer, oidcClientId: clientId, metricsPort } = options;
  const { oidcEmailClaim: emailClaim, oidcSessionHours: sessionHours } = options;
  // Never a flag, which other users of the machine could read.
  const clientSecret = process.env.SHIFTCHECK_OIDC_CLIENT_SECRET;
  if (cert || key) requireTogether({ '--cert': cert, '--key': key, '--host': host });
  requireTogether({
    '--oidc-issuer': issuer,
    '--oidc-client-id': clientId,
    SHIFTCHECK_OIDC_CLIENT_SECRET: clientSecret,
  });

  return {
    ...database,
    copyTo:
      options.copyTo === undefined ? undefined : checkedPlace(options.copyTo, database.dataDir),
    copyDatabaseUrl: database.databaseUrl && urlSetting('SHIFTCHECK_COPY_DATABASE_URL'),
    port: options.port,
    listen: options.listen ?? (host && !isLoopback(host) ? undefined : LOOPBACK),
    https: host ? { host, files: cert && key ? { cert, key } : undefined } : undefined,
    publicOrigin: options.publicUrl,
    trustedProxies: options.trustedProxy,
    oidc:
      issuer && clientId && clientSecret
        ? { issuer, clientId, clientSecret, emailClaim, sessionHours }
        : undefined,
    // A line for each request would push the links off a person's screen.
    logLevel: options.logLevel ?? (process.stderr.isTTY ? 'warn' : 'info'),
    metrics:
      metricsPort === undefined ? undefined : { port: metricsPort, listen: options.metricsListen },
  };
}
