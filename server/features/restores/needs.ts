import { eq } from 'drizzle-orm';
import { versionNamed } from '../../../shared/answers/round-ref.ts';
import type { ChecklistVersion } from '../../../shared/checklists/checklist.ts';
import { MAX_NEEDS, parseNeed, TABLET_NEED } from '../../../shared/protocol/needs.ts';
import { kindOf } from '../../../shared/protocol/request.ts';
import type { Need } from '../../../shared/restores/api.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Db } from '../../platform/database.ts';
import { checklists } from '../checklists/tables.ts';
import { outlineVersions } from '../checklists/versions.ts';
import { devicesOf } from '../devices/devices.ts';
import { operatorsOf } from '../operators/operators.ts';
import { type NeedRow, needs } from './tables.ts';

export function readNeeds(db: Db, siteId: string): Promise<NeedRow[]> {
  return db.select().from(needs).where(eq(needs.siteId, siteId)).orderBy(needs.sinceMs, needs.key);
}

type NewNeed = Omit<typeof needs.$inferInsert, 'siteId' | 'decision'>;

/** Lists a need once. Of two tablets' rows for it, the later is kept. Past the limit, work still waits. */
export async function noteNeed(write: SiteWrite, need: NewNeed): Promise<void> {
  const { key, title, offer } = need;
  const known = await write.find(needs, { key });
  const isNews = known
    ? offer && offer.asOfMs > (known.offer?.asOfMs ?? -1)
    : (await write.tx.$count(needs, eq(needs.siteId, write.site.id))) < MAX_NEEDS;
  if (!isNews) return;
  write.append({ type: 'work.waiting', data: { need: key, title } });
  const decision = known?.decision === 'refused' ? known.decision : null;
  await write.save(needs, [{ ...need, offer: offer ?? null, decision }]);
}

/** Call it after the event that met the need. */
export async function dropNeed(write: SiteWrite, key: string): Promise<void> {
  if (await write.find(needs, { key })) await write.remove(needs, { key });
}

/** Those of these needs that the site still lacks, whatever an admin has said of them. */
async function lacking(db: Db, siteId: string, keys: string[]): Promise<Set<string>> {
  const parsed = keys.map(parseNeed);
  const checklistIds = parsed.flatMap(({ version }) => version?.checklistId ?? []);
  const versions = await outlineVersions(db, siteId, checklistIds);
  const operators = new Set((await operatorsOf(db, siteId)).map(({ id }) => id));
  const lacked = parsed.filter(({ type, id, version }) => {
    if (version) return !versionNamed(versions, version);
    return type === 'kind' ? !kindOf(id) : type === 'operator' && !operators.has(id);
  });
  return new Set(lacked.map(({ key }) => key));
}

/** Those of a tablet's needs that its requests must still wait for (R4). */
export async function stillAwaited(db: Db, siteId: string, keys: string[]): Promise<string[]> {
  if (keys.length === 0) return [];
  const awaited = await lacking(db, siteId, keys);
  for (const { key, decision } of await readNeeds(db, siteId)) if (decision) awaited.delete(key);
  return [...awaited];
}

export async function needsOfSite(db: Db, siteId: string): Promise<Need[]> {
  const rows = await readNeeds(db, siteId);
  const tablets = (await devicesOf(db, siteId)).flatMap(
    ({ id, name, returnedAtMs, revokedAtMs }): Need[] => {
      if (returnedAtMs === null || revokedAtMs !== null) return [];
      const named = { key: `${TABLET_NEED}/${id}`, title: name, tabletName: name };
      return [{ ...named, type: 'tablet', sinceMs: returnedAtMs, offered: true, refused: false }];
    },
  );
  // The inbox asks every few seconds, and there are nearly always none.
  if (rows.length === 0) return tablets;

  const keys = rows.map(({ key }) => key);
  const lacked = await lacking(db, siteId, keys);
  const names = {
    operator: await operatorsOf(db, siteId),
    checklistVersion: await db
      .select({ id: checklists.id, name: checklists.title })
      .from(checklists)
      .where(eq(checklists.siteId, siteId)),
  } as Record<string, { id: string; name: string }[] | undefined>;
  const others = rows
    .filter(({ key, offer, decision }) => decision !== 'latest' && (offer || lacked.has(key)))
    .map(({ key, title, tabletName, sinceMs, offer, decision }): Need => {
      const { type, id } = parseNeed(key);
      const { version, publishedAtMs } =
        (offer?.type === 'checklistVersion' && (offer.row as ChecklistVersion)) || {};
      const hasNamesake = names[offer?.type ?? '']?.some(
        (other) => other.id !== id && other.name.toLowerCase() === title.toLowerCase(),
      );
      return {
        ...{ key, type: type as Need['type'], title, tabletName, sinceMs },
        ...{ version, publishedAtMs, hasNamesake },
        ...{ offered: offer !== null, refused: decision === 'refused' },
      };
    })
    .sort(
      (a, b) => a.type.localeCompare(b.type) || (a.publishedAtMs ?? 0) - (b.publishedAtMs ?? 0),
    );
  return [...tablets, ...others];
}
