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

/** The event that last changed a row. */
interface Source {
  /** When that was. A row that a tablet gave back keeps the time that it had. */
  asOfMs: number;
  /** That time, with the event's `seq` and the start of its hash. A seal begins with this. */
  mark: string;
}

/** A seal covers only the hash of a PIN, so that a file can carry the row without it. */
function sealOf(seals: Seals, siteId: string, { type, row }: GivenRow, mark: string): string {
  const { pin } = row as { pin?: unknown };
  const hidden = typeof pin === 'object' && { pin: sha256Sync(canonicalJson(pin)) };
  const text = canonicalJson({ ...(row as object), ...hidden });
  return `${mark}.${seals.seal('row', siteId, type, mark, text)}`;
}

async function sourcesAt(db: Db, siteId: string, seqs: number[]): Promise<Map<number, Source>> {
  const givenMs = sql`substring(${log.data} from '"asOfMs":([0-9]+)')::bigint`;
  const asOfMs = sql`coalesce(${givenMs}, ${log.atMs})`.mapWith(Number);
  const events = await db
    .select({ seq: log.seq, hash: log.hash, asOfMs })
    .from(log)
    .where(and(eq(log.siteId, siteId), inArray(log.seq, seqs)));
  return new Map(
    events.map(({ seq, hash, asOfMs }) => [
      seq,
      { asOfMs, mark: `${asOfMs}.${seq}.${hash.slice(0, 8)}` },
    ]),
  );
}

export async function changedAtMs(write: SiteWrite, { seq }: { seq: number }): Promise<number> {
  const appended = write.appended().find((event) => event.seq === seq);
  if (appended) return JSON.parse(appended.data).asOfMs ?? appended.atMs;
  return (await sourcesAt(write.tx, write.site.id, [seq])).get(seq)?.asOfMs ?? 0;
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
  const sources = await sourcesAt(db, siteId, seqs);
  return changes.map((stored) => {
    if (!isSealed(stored.type) || !stored.row) return stored;
    const change = asSeenBy(stored, id);
    return { ...change, seal: sealOf(seals, siteId, change, sources.get(change.seq)?.mark ?? '') };
  });
}

export interface Opened extends GivenRow {
  /** When the row last changed. It is 0 if the log still has that change, whatever any clock said. */
  asOfMs: number;
  /** This site once had the row just so. */
  isProved: boolean;
}

export async function openSeals(
  { tx, site }: SiteWrite,
  seals: Seals,
  rows: GivenRow[],
): Promise<Opened[]> {
  const claims = rows.map((given) => {
    const [, mark = '', asOfMs = 0, seq = 0] =
      /^((\d{1,15})\.(\d{1,15})\.\w+)\./.exec(given.seal ?? '') ?? [];
    return { given, mark, asOfMs: Number(asOfMs), seq: Number(seq) };
  });
  const seqs = claims.map(({ seq }) => seq);
  const sources = await sourcesAt(tx, site.id, seqs);
  return claims.map(({ given, mark, asOfMs, seq }) => {
    const opened = { ...given, asOfMs: sources.get(seq)?.mark === mark ? 0 : asOfMs };
    try {
      return { ...opened, isProved: given.seal === sealOf(seals, site.id, given, mark) };
    } catch {
      // It has no canonical form, so it was never sealed.
      return { ...opened, isProved: false };
    }
  });
}
