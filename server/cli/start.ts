import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import { LANGUAGES, type Language, matchLanguage } from '../../shared/words/languages.ts';
import type { Demo } from '../app/sample/demo.ts';
import type { Running, ServeSettings } from '../app/serve.ts';
import { guideUrl } from '../hosting/connect/reach.ts';
import { answeredPlace } from './copy-place.ts';
import { describeCopy } from './describe-copy.ts';
import { databaseSettings, dataOption } from './options.ts';
import { type ServerOptions, serveSettings, withServerOptions } from './settings.ts';

const ENVIRONMENT_HELP = `
Environment only:
  DATABASE_URL                   a PostgreSQL server to use in place of the private one
  SHIFTCHECK_COPY_DATABASE_URL   that server's direct address for --copy-to, if the first is a pooler's
  SHIFTCHECK_PG_BIN              the folder of the PostgreSQL programs, if they are not found
  SHIFTCHECK_OIDC_CLIENT_SECRET  the secret that goes with --oidc-client-id
  HTTPS_PROXY, HTTP_PROXY        a proxy for webhooks and single sign-on
  NO_PROXY                       the hosts that are reached without it`;

async function serveUntilStopped(
  settings: ServeSettings,
  greet: (running: Running) => Promise<string>,
): Promise<void> {
  // Loaded late, so that --help and a mistyped setting are answered at once.
  const { serve } = await import('../app/serve.ts');
  const running = await serve(settings);
  try {
    const stopped = new Promise((resolve) =>
      process.once('SIGINT', resolve).once('SIGTERM', resolve),
    );
    console.log(await greet(running));
    await stopped;
  } finally {
    await running.stop();
  }
}

function headline({ reach, localUrl }: Running, what = ''): string {
  const behind = localUrl === reach.origin ? '' : ` on ${localUrl}, for ${reach.origin}`;
  return `ShiftCheck is running${what}${behind}.`;
}

function describeConnecting({ reach }: Running): string[] {
  const guide = `\nTo connect a tablet, open:\n  ${guideUrl(reach)}`;
  if (!reach.authority) return [guide];
  return [
    guide,
    '\nBrowsers warn about this server until they trust its certificate; that page shows how.',
    `The certificate's SHA-256 fingerprint is:\n  ${reach.authority.fingerprint256}`,
  ];
}

function describeStart(running: Running, setupToken: string | undefined): string {
  const { origin } = running.reach;
  return [
    headline(running),
    setupToken
      ? `\nOpen this one-time link to set it up:\n  ${origin}/console/setup#${setupToken}`
      : `  Console: ${origin}/console\n  Tablets: ${origin}`,
    ...describeConnecting(running),
  ].join('\n');
}

function describeDemo(running: Running, { consoleLink, tabletLinks, operators }: Demo): string {
  return [
    headline(running, ' with a sample site'),
    `\nConsole:\n  ${consoleLink}`,
    `\nTablets (each link works once; give each its own browser profile):`,
    ...tabletLinks.map((link) => `  ${link}`),
    `\nOperators:`,
    ...operators.map(({ name, pin }) => `  ${name}, PIN ${pin}`),
    ...describeConnecting(running),
  ].join('\n');
}

export const startCommand = withServerOptions(new Command('start').addOption(dataOption()))
  .description('serve the tablet app, the console and the API')
  .addHelpText('after', ENVIRONMENT_HELP)
  .action(async (options: ServerOptions) => {
    const database = databaseSettings(options);
    // A wrong setting is refused before anything is asked.
    serveSettings(options, database);
    const copyTo = options.copyTo ?? (await answeredPlace(database));
    await serveUntilStopped(serveSettings({ ...options, copyTo }, database), async (running) => {
      const { issueSetupToken } = await import('../app/setup.ts');
      const start = describeStart(running, await issueSetupToken(running.deps));
      return `${start}\n\n${await describeCopy(running.storage)}`;
    });
  });

// The demo heeds neither SHIFTCHECK_DATA nor DATABASE_URL, which name a real site's data.
export const demoCommand = withServerOptions(
  new Command('demo').option(
    '--data <dir>',
    "the folder of the demo's database",
    'shiftcheck-demo',
  ),
)
  .description('serve a sample site, and print ready links')
  .option('--json', 'print the links as one line of JSON')
  .addOption(
    new Option('--lang <language>', 'the language of a new sample site')
      .choices(LANGUAGES)
      .default(matchLanguage([Intl.DateTimeFormat().resolvedOptions().locale]), "this computer's"),
  )
  .action((options: ServerOptions & { json?: boolean; lang: Language }) =>
    serveUntilStopped(
      serveSettings(options, { dataDir: resolve(options.data), databaseUrl: undefined }),
      async (running) => {
        const { prepareDemo } = await import('../app/sample/demo.ts');
        const demo = await prepareDemo(running.deps, running.reach.origin, options.lang);
        const copy = options.copyTo ? `\n\n${await describeCopy(running.storage)}` : '';
        return options.json ? JSON.stringify(demo) : describeDemo(running, demo) + copy;
      },
    ),
  );
