import { and, eq } from 'drizzle-orm';
import type { TabletCaller } from '../../core/api/route.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { type Seals, sealsOf } from '../../core/sync/seals.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { newToken, sha256Sync } from '../../platform/secrets.ts';
import { devices } from './tables.ts';

type Enrolled = Pick<TabletCaller, 'id' | 'siteId' | 'name'>;

const ID_LENGTH = 36;

/** A token is random, and also says under a seal whose it is. */
export function newTabletToken(seals: Seals, { id, siteId, name }: Enrolled): string {
  const said = `${newToken()}.${Buffer.from(id + siteId + name).toString('base64url')}`;
  return `${said}.${seals.seal('token', said)}`;
}

async function enrolledBy(db: Db, token: string): Promise<Enrolled | undefined> {
  const [random, whose = '', seal] = token.split('.');
  if (!seal || seal !== (await sealsOf(db)).seal('token', `${random}.${whose}`)) return undefined;
  const text = Buffer.from(whose, 'base64url').toString();
  const [id, siteId] = [text.slice(0, ID_LENGTH), text.slice(ID_LENGTH, 2 * ID_LENGTH)];
  return { id, siteId, name: text.slice(2 * ID_LENGTH) };
}

export async function tabletOfToken(db: Db, token: string): Promise<TabletCaller | undefined> {
  const { id, name, siteId, revokedAtMs, returnedAtMs } = devices;
  const [device] = await db
    .select({ tablet: { id, name, siteId }, revokedAtMs, returnedAtMs })
    .from(devices)
    .where(eq(devices.tokenSha256, sha256Sync(token)));
  if (!device || device.revokedAtMs !== null) return undefined;
  return { kind: 'tablet', ...device.tablet, returning: device.returnedAtMs !== null };
}

/**
 * Knows a tablet again whose enrolment a restore has lost. Its revocation may have been lost too, so it
 * is only returning until an admin lets it back in (R6).
 */
export async function returningTablet(
  deps: Deps,
  token: string,
): Promise<TabletCaller | undefined> {
  const { db } = deps;
  const tablet = await enrolledBy(db, token);
  if (!tablet) return undefined;
  const { id, siteId, name } = tablet;
  const isKnown =
    (await db.$count(devices, and(eq(devices.siteId, siteId), eq(devices.id, id)))) > 0;
  if (!isKnown && (await db.$count(sites, eq(sites.id, siteId))) > 0) {
    await writeSite(deps, siteId, { kind: 'tablet', id, name }, async (write) => {
      if (await write.find(devices, { id })) return;
      write.append({ type: 'tablet.returned', subject: id, data: { name } });
      const times = { enrolledAtMs: write.nowMs, returnedAtMs: write.nowMs };
      await write.insert(devices, { id, name, tokenSha256: sha256Sync(token), ...times });
    });
  }
  return tabletOfToken(db, token);
}
