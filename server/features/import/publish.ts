import { eq } from 'drizzle-orm';
import { firstIssue } from '../../../shared/api/problems.ts';
import type { Checklist } from '../../../shared/checklists/api.ts';
import { type ChecklistVersion, contentOf } from '../../../shared/checklists/checklist.ts';
import { keptOf } from '../../../shared/import/again/keep.ts';
import { withMends } from '../../../shared/import/again/mends.ts';
import {
  nextImport,
  type Previous,
  type Reading,
} from '../../../shared/import/again/next-import.ts';
import {
  type GuessedFile,
  type Recognition,
  recognise,
} from '../../../shared/import/again/recognise.ts';
import { settle } from '../../../shared/import/draft/settle.ts';
import type { Review } from '../../../shared/import/equipment/api.ts';
import type { EntryChange } from '../../../shared/import/equipment/changes.ts';
import { machinesFor } from '../../../shared/import/equipment/machine-columns.ts';
import type { RegisterTable } from '../../../shared/import/equipment/register-table.ts';
import { isSameName } from '../../../shared/names.ts';
import type { UnreachedCheck } from '../../../shared/windows/api.ts';
import { activePlans, unreachedChecks } from '../../../shared/windows/reach.ts';
import { found } from '../../core/api/route.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Deps } from '../../platform/deps.ts';
import { UserError } from '../../platform/user-error.ts';
import { checklists } from '../checklists/tables.ts';
import { readVersion } from '../checklists/versions.ts';
import { schedulesOf } from '../schedules/schedules.ts';
import { keptSamples, readKept } from './kept-imports.ts';
import { publishWithEquipment, reviewOf } from './publish-together.ts';
import { saveTable } from './register-table.ts';

async function chooseSite({ db }: Deps, name: string | undefined): Promise<string> {
  const all = await db.select().from(sites);
  const real = all.filter((site) => !site.sample);
  const unnamed = real.length > 0 ? real : all;
  const [site, another] = name
    ? all.filter(({ id, settings }) => [id, settings.name].includes(name))
    : unnamed;
  if (site && !another) return site.id;
  const known = all.map(({ id, settings }) => `\n  ${settings.name} (${id})`).join('');
  throw new UserError(
    known ? `Name one site, or give its id, with --site:${known}` : 'Set up a site first.',
  );
}

/** Where the command was told to publish. */
export interface Wanted {
  site?: string;
  /** A title or an id. */
  checklist?: string;
  /** The title of a new checklist. */
  asNew?: string;
}

export interface Destination extends Recognition {
  siteId: string;
  checklists: Checklist[];
  previous?: Previous;
}

async function readPrevious(
  db: Parameters<typeof readKept>[0],
  siteId: string,
  checklistId: string,
): Promise<Previous & { version: number }> {
  const latest = found(await readVersion(db, siteId, checklistId));
  return {
    version: latest.version,
    content: contentOf(latest),
    kept: await readKept(db, siteId, checklistId),
  };
}

export async function findDestination(
  deps: Deps,
  file: GuessedFile,
  wanted: Wanted,
): Promise<Destination> {
  const { db, newId } = deps;
  const siteId = await chooseSite(deps, wanted.site);
  const all = await db.select().from(checklists).where(eq(checklists.siteId, siteId));
  function called(name: string): Checklist | undefined {
    const named = all.filter(
      ({ id, title, retired }) => id === name || (!retired && isSameName(title, name)),
    );
    if (named.length < 2) return named[0];
    const ids = named.map(({ id }) => id).join(', ');
    throw new UserError(`Several checklists are called "${name}". Give --checklist one of: ${ids}`);
  }
  if (wanted.asNew && called(wanted.asNew))
    throw new UserError(
      `A checklist is called "${wanted.asNew}" already. Give --new another title.`,
    );
  const chosenId = wanted.checklist && called(wanted.checklist)?.id;
  if (wanted.checklist && !chosenId)
    throw new UserError(`The site has no checklist "${wanted.checklist}".`);

  const shelf = {
    ...{ checklists: all, samples: await keptSamples(db, siteId), newId },
    load: async (id: string) => found(await readKept(db, siteId, id)),
  };
  const { from, targetId } = await recognise(file, shelf, chosenId);
  const target = all.find(({ id }) => id === targetId && !wanted.asNew);
  // One that was found by its title alone must be the only one to have it.
  if (target && !chosenId && !from?.recalled) called(target.title);
  const previous = target && (await readPrevious(db, siteId, target.id));
  return { siteId, checklists: all, from, targetId: target?.id, previous };
}

export interface Published extends ChecklistVersion {
  isNewVersion: boolean;
  /** Its schedules or the register changed. */
  hasOtherChanges: boolean;
  unreached: UnreachedCheck[];
  review: Review;
}

/** Publishes the destination's next version or, with none, a new checklist. */
export async function publishImported(
  deps: Deps,
  { siteId, targetId }: Destination,
  reading: Reading,
  title?: string,
): Promise<Published> {
  const settled = settle(reading.draft, reading.settlements);
  if (!settled.success)
    throw new UserError(`This gives no valid checklist: ${firstIssue(settled.error)}`);
  const published = await writeSite(deps, siteId, SYSTEM, async (write) => {
    const { tx, newId } = write;
    const previous = targetId ? await readPrevious(tx, siteId, targetId) : undefined;
    const next = nextImport(reading, settled.data, previous, newId);
    const version = {
      checklistId: targetId ?? newId(),
      basedOn: previous?.version ?? 0,
      content: { ...withMends(next.content, reading.mends), ...(title && { title }) },
      schedules: next.schedules,
      kept: keptOf(reading, next),
    };
    const publication = {
      versions: [version],
      equipment: machinesFor(next.content, next.equipment),
    };
    const review = await reviewOf(tx, siteId, publication, newId);
    const result = found((await publishWithEquipment(write, publication))[0]);
    const hasOtherChanges = write.appended().some(({ type }) => !type.startsWith('checklist.'));
    return {
      ...result,
      review,
      hasOtherChanges,
      isNewVersion: result.version !== previous?.version,
    };
  });
  const plans = activePlans(await schedulesOf(deps.db, siteId), published.id);
  return { ...published, unreached: unreachedChecks(published, plans) };
}

export async function saveImportedTable(
  deps: Deps,
  siteName: string | undefined,
  table: RegisterTable,
): Promise<EntryChange[]> {
  return writeSite(deps, await chooseSite(deps, siteName), SYSTEM, (write) =>
    saveTable(write, table),
  );
}
