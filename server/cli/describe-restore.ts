import { restoreCommandLine, shellWord } from '../../shared/storage/restore-command.ts';
import type { Carried } from '../features/restores/carried.ts';
import { databaseName, parseDatabaseUrl } from '../hosting/backup/database.ts';
import type { DatabaseSettings } from '../hosting/database/open-database.ts';
import type { Caveats } from '../hosting/restore/prepare.ts';

/** What each is called, and how to reverse it in the console. */
const CHANGES: Record<Carried['change'], [what: string, remedy?: string]> = {
  'tablet.revoked': ['Tablets revoked', 'Enrol one again under Tablets; it keeps its unsent work.'],
  'operator.ends': ['End dates kept', 'Change one under Operators.'],
  'operator.disabled': ['Operators disabled', 'Enable one under Operators.'],
  'member.removed': ['People removed', 'Add one again under People.'],
  'member.updated': ['Roles changed', 'Change one under People.'],
  'api_token.revoked': ['API tokens revoked', 'Make a new one under API tokens.'],
  'alert_channel.removed': ['Alert channels removed', 'Add one again under Alerts.'],
  'pin.reset': ['PINs reset', 'Set another under Operators.'],
  'member.added': ['People added'],
  'tablet.enrolled': ['Tablets enrolled'],
};

export interface Outcome extends Caveats {
  /** What was restored, and up to when. */
  source: string;
  keptAs: string | undefined;
}

function describeSite({ site, changes }: Caveats['carried'][number]): string[] {
  const lines = Object.entries(CHANGES).flatMap(([kind, [what, remedy]]) => {
    const names = changes.filter(({ change }) => change === kind).map(({ name }) => name);
    if (names.length === 0) return [];
    return [`    ${what}: ${names.join(', ')}`, ...(remedy ? [`      ${remedy}`] : [])];
  });
  return [`  ${site}`, ...lines];
}

function describeCarried({ carried, passwords }: Caveats): string[] {
  if (carried.length + passwords.length === 0) return [];
  return [
    '\nThese later changes were carried over, so that a restore lets nobody back in.',
    'If one was a mistake, an admin reverses it in the console.',
    ...carried.flatMap(describeSite),
    ...(passwords.length > 0
      ? [
          `  New passwords: ${passwords.join(', ')}`,
          '    Set another with shiftcheck reset-password.',
        ]
      : []),
  ];
}

function describeTarget({ dataDir, databaseUrl }: DatabaseSettings): string {
  if (!databaseUrl) return `the data folder ${dataDir}`;
  return `the database "${databaseName(databaseUrl)}" at ${parseDatabaseUrl(databaseUrl).host}`;
}

export function describeRestore(outcome: Outcome, settings: DatabaseSettings): string {
  const { source, keptAs, absent, uncarried } = outcome;
  const dataDir = settings.databaseUrl ? undefined : settings.dataDir;
  const target = dataDir ? `--data ${shellWord(dataDir)}` : 'the same DATABASE_URL';
  return [
    `Restored ${source}, into ${describeTarget(settings)}.`,
    `Start the server with ${target} and its other settings as before.`,
    'Tablets will put back what they have sent since.',
    ...(keptAs
      ? [
          `\nThe data that it replaced is kept in the database "${keptAs}". To undo this restore:`,
          `  ${restoreCommandLine(keptAs, dataDir)}`,
        ]
      : ['\nThere was no data there before.']),
    ...absent.map(
      (name) =>
        `${name} is not in this backup. It is now only in that database, and its tablets cannot sync.`,
    ),
    ...uncarried.map(
      (name) => `${name}: revoke again any tablet or person that was revoked after this backup.`,
    ),
    ...describeCarried(outcome),
  ].join('\n');
}
