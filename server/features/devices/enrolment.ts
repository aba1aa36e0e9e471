import { randomInt } from 'node:crypto';
import { and, eq, gt, lte } from 'drizzle-orm';
import type { BodyOf, ResultOf } from '../../../shared/api/endpoint.ts';
import { Problem } from '../../../shared/api/problems.ts';
import type { Enrolment, enrolDevice } from '../../../shared/devices/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { sites } from '../../core/sites/tables.ts';
import { sealsOf } from '../../core/sync/seals.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { revoke } from './devices.ts';
import { devices, enrolCodes } from './tables.ts';
import { newTabletToken, tabletOfToken } from './token.ts';

/** No 0, 1, I, L or O: a code is read from one screen and typed on another. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';

function hashCode(typed: string): string {
  return sha256Sync(
    typed
      .normalize('NFKC')
      .toUpperCase()
      .replace(/[^0-9A-Z]/g, ''),
  );
}

export async function issueEnrolCode(
  write: SiteWrite,
): Promise<{ code: string; expiresAtMs: number }> {
  const { tx, site, nowMs } = write;
  const group = (): string =>
    Array.from({ length: 4 }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
  const code = `${group()}-${group()}`;
  const expiresAtMs = nowMs + DAY_MS;
  write.append({ type: 'tablet.code_issued' });
  await tx
    .delete(enrolCodes)
    .where(and(eq(enrolCodes.siteId, site.id), lte(enrolCodes.expiresAtMs, nowMs)));
  await tx.insert(enrolCodes).values({ siteId: site.id, codeSha256: hashCode(code), expiresAtMs });
  return { code, expiresAtMs };
}

async function enrolByCode(deps: Deps, code: string, typedName: string): Promise<Enrolment> {
  const live = and(
    eq(enrolCodes.codeSha256, hashCode(code)),
    gt(enrolCodes.expiresAtMs, deps.now()),
  );
  const [issued] = await deps.db.select().from(enrolCodes).where(live);
  if (!issued) throw new Problem('wrong_code');

  const { siteId } = issued;
  const id = deps.newId();
  const name = typedName.trim();
  const token = newTabletToken(await sealsOf(deps.db), { id, siteId, name });
  return writeSite(deps, siteId, { kind: 'tablet', id, name }, async (write) => {
    const used = await write.tx.delete(enrolCodes).where(live).returning();
    if (used.length === 0) throw new Problem('wrong_code');

    write.append({ type: 'tablet.enrolled', subject: id, data: { name } });
    const tokenSha256 = sha256Sync(token);
    await write.insert(devices, { id, name, tokenSha256, enrolledAtMs: write.nowMs });
    return { deviceId: id, token, siteId, name };
  });
}

/** Work for one site never goes to another, unless the server has lost the first (T9). */
export async function takesWorkOf(db: Db, siteId: string, madeForId: string): Promise<boolean> {
  return madeForId === siteId || (await db.$count(sites, eq(sites.id, madeForId))) === 0;
}

/** A tablet that enrols again stops being its former self, which nobody would hear from again. */
export async function enrol(
  deps: Deps,
  { code, name, formerToken, formerSiteId }: BodyOf<typeof enrolDevice>,
): Promise<ResultOf<typeof enrolDevice>> {
  const former = formerToken && (await tabletOfToken(deps.db, formerToken));
  const enrolment = await enrolByCode(deps, code, name);
  // A write of its own, since the former self may be at another site.
  if (former) await writeSite(deps, former.siteId, former, (write) => revoke(write, former.id));
  if (!formerSiteId) return enrolment;
  return {
    ...enrolment,
    takesFormerWork: await takesWorkOf(deps.db, enrolment.siteId, formerSiteId),
  };
}
