import { eq } from 'drizzle-orm';
import {
  getChecklistVersion,
  listChecklists,
  listChecklistVersions,
  retireChecklist,
} from '../../../shared/checklists/api.ts';
import { byTitle } from '../../../shared/names.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { checklists } from './tables.ts';
import { outlineVersions, readVersion, toChecklist } from './versions.ts';

export const checklistRoutes: Route[] = [
  route(listChecklists, async ({ deps, params }) => {
    const rows = await deps.db
      .select()
      .from(checklists)
      .where(eq(checklists.siteId, params.siteId))
      .orderBy(checklists.id);
    return rows
      .sort((a, b) => Number(a.retired) - Number(b.retired) || byTitle(a, b))
      .map(toChecklist);
  }),

  route(listChecklistVersions, async ({ deps, params }) => {
    const { siteId, checklistId } = params;
    const latest = found(await readVersion(deps.db, siteId, checklistId)).version;
    const versions = (await outlineVersions(deps.db, siteId, [checklistId])).reverse();
    return versions
      .sort((a, b) => Number(b.version === latest) - Number(a.version === latest))
      .map(({ version, digest, publishedAtMs, publishedAs, checkCount }) => {
        return {
          version,
          digest,
          publishedAtMs,
          publishedAs: publishedAs ?? undefined,
          checkCount,
        };
      });
  }),

  route(getChecklistVersion, async ({ deps, params, query }) =>
    found(await readVersion(deps.db, params.siteId, params.checklistId, query.version)),
  ),

  route(retireChecklist, ({ deps, caller, params: { siteId, checklistId }, body: { retired } }) =>
    writeSite(deps, siteId, caller, async ({ append, update }) => {
      const type = retired ? 'checklist.retired' : 'checklist.brought_back';
      append({ type, subject: checklistId });
      await update(checklists, { id: checklistId }, { retired });
      return {};
    }),
  ),
];
