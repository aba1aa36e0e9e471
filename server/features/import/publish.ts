import { and, eq } from 'drizzle-orm';
import type { ChecklistContent, ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { keepIds } from '../../../shared/import/keep-ids.ts';
import type { UnreachedCheck } from '../../../shared/windows/api.ts';
import { activePlans, unreachedChecks } from '../../../shared/windows/reach.ts';
import { SYSTEM, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Deps } from '../../platform/deps.ts';
import { UserError } from '../../platform/user-error.ts';
import { checklists } from '../checklists/tables.ts';
import { readVersion } from '../checklists/versions.ts';
import { publish } from '../publishing/publish.ts';
import { schedulesOf } from '../schedules/schedules.ts';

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
): Promise<ChecklistVersion & { unreached: UnreachedCheck[] }> {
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
    if (!previous) return publish(write, write.newId(), 0, content);
    return publish(write, previous.id, previous.version, keepIds(previous, content, write.newId));
  });
  const plans = activePlans(await schedulesOf(deps.db, siteId), published.id);
  return { ...published, unreached: unreachedChecks(published, plans) };
}
