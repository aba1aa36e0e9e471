import { and, eq, inArray, sql } from 'drizzle-orm';
import { canonicalJson } from '../../../shared/hash.ts';
import { isDisabledOn } from '../../../shared/operators/api.ts';
import { type GivenRow, isSealed } from '../../../shared/protocol/given-back.ts';
import type { Change } from '../../../shared/protocol/rows.ts';
import type { TabletCaller } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Seals } from '../../core/sync/seals.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';

/** A seal covers only the hash of a PIN, so that a file can carry the row without it. */
function macOf(seals: Seals, siteId: string, { type, row }: GivenRow, asOfMs: number): string {
  const { pin } = row as { pin?: unknown };
  const hidden = typeof pin === 'object' && { pin: sha256Sync(canonicalJson(pin)) };
  return seals.seal('row', siteId, type, asOfMs, canonicalJson({ ...(row as object), ...hidden }));
}

/** When the rows of these events changed. One that a tablet gave back keeps the time that it had. */
async function timesOfChange(db: Db, siteId: string, seqs: number[]): Promise<Map<number, number>> {
  const givenMs = sql`substring(${log.data} from '"asOfMs":([0-9]+)')::bigint`;
  const events = await db
    .select({ seq: log.seq, atMs: sql`coalesce(${givenMs}, ${log.atMs})`.mapWith(Number) })
    .from(log)
    .where(and(eq(log.siteId, siteId), inArray(log.seq, seqs)));
  return new Map(events.map(({ seq, atMs }) => [seq, atMs]));
}

export async function changedAtMs(write: SiteWrite, { seq }: { seq: number }): Promise<number> {
  const appended = write.appended().find((event) => event.seq === seq);
  if (appended) return JSON.parse(appended.data).asOfMs ?? appended.atMs;
  return (await timesOfChange(write.tx, write.site.id, [seq])).get(seq) ?? 0;
}

function asSeenBy(change: Change, tabletId: string): Change {
  if (change.type !== 'operator' || !change.row) return change;
  return { ...change, row: { ...change.row, disabled: isDisabledOn(change.row, tabletId) } };
}

/** A page's rows as this tablet is to get them, with a seal on each that it may have to give back (R1). */
export async function sealRows(
  db: Db,
  seals: Seals,
  { id, siteId }: TabletCaller,
  changes: Change[],
): Promise<Change[]> {
  const seqs = changes.filter(({ type }) => isSealed(type)).map(({ seq }) => seq);
  if (seqs.length === 0) return changes;
  const times = await timesOfChange(db, siteId, seqs);
  return changes.map((stored) => {
    if (!isSealed(stored.type) || !stored.row) return stored;
    const change = asSeenBy(stored, id);
    const asOfMs = times.get(change.seq) ?? 0;
    return { ...change, seal: `${asOfMs}.${macOf(seals, siteId, change, asOfMs)}` };
  });
}

/** When a given row last changed, and whether its seal proves that this site once had it so. */
export function openSeal(
  seals: Seals,
  siteId: string,
  given: GivenRow,
): { asOfMs: number; isProved: boolean } {
  const [, claimed = 0, mac] = /^(\d{1,15})\.(.+)$/.exec(given.seal ?? '') ?? [];
  const asOfMs = Number(claimed);
  try {
    return { asOfMs, isProved: mac === macOf(seals, siteId, given, asOfMs) };
  } catch {
    // It has no canonical form, so it was never sealed.
    return { asOfMs, isProved: false };
  }
}
