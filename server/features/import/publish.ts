import { and, eq } from 'drizzle-orm';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import type { Review } from '../../../shared/import/equipment/api.ts';
import type { EntryChange } from '../../../shared/import/equipment/changes.ts';
import type { RegisterTable } from '../../../shared/import/equipment/register-table.ts';
import type { Machine } from '../../../shared/import/equipment/row.ts';
import { keepIds } from '../../../shared/import/keep-ids.ts';
import type { ScheduleCells } from '../../../shared/import/schedules/cells.ts';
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

/** Publishes the next version of the site's checklist with this title or, with none, a new checklist. */
export async function publishImported(
  deps: Deps,
  siteName: string | undefined,
  content: ChecklistContent,
  equipment: Machine[] = [],
  schedules?: ScheduleCells[],
): Promise<ChecklistVersion & { unreached: UnreachedCheck[]; review: Review }> {
  const siteId = await chooseSite(deps, siteName);
  const published = await writeSite(deps, siteId, SYSTEM, async (write) => {
    const { tx, site } = write;
    const [same, another] = await tx
      .select()
      .from(checklists)
      .where(
        and(
          eq(checklists.siteId, site.id),
          eq(checklists.title, content.title),
          eq(checklists.retired, false),
        ),
      );
    if (another)
      throw new UserError(
        `Several checklists are called "${content.title}". Import this in the console.`,
      );
    const previous = same && (await readVersion(tx, site.id, same.id));
    const version = {
      checklistId: previous?.id ?? write.newId(),
      basedOn: previous?.version ?? 0,
      content: previous ? keepIds(previous, content, write.newId) : content,
      schedules,
    };
    const publication = { versions: [version], equipment };
    const review = await reviewOf(tx, site.id, publication, write.newId);
    const [next] = await publishWithEquipment(write, publication);
    return { ...found(next), review };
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
