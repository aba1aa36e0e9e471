import { Problem } from '../../../shared/api/problems.ts';
import type { SyncBody, SyncResponse } from '../../../shared/protocol/api.ts';
import { MAX_NEEDS, TABLET_NEED } from '../../../shared/protocol/needs.ts';
import { FIRST_PROTOCOL, PROTOCOL } from '../../../shared/protocol/protocol.ts';
import type { TabletCaller } from '../../core/api/route.ts';
import { type Head, logHolds } from '../../core/log/chain.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { type Arrival, arrive } from '../../core/sync/arrival.ts';
import { parseCursor } from '../../core/sync/cursor.ts';
import { callOffsetMs, type Origin } from '../../core/sync/origin.ts';
import { PAGE_ROWS, pull } from '../../core/sync/pull.ts';
import { type Seals, sealsOf } from '../../core/sync/seals.ts';
import { outlineVersions } from '../../features/checklists/versions.ts';
import { noteContact } from '../../features/devices/devices.ts';
import { noteMissing } from '../../features/restores/lost-work.ts';
import { stillAwaited } from '../../features/restores/needs.ts';
import { sealRows } from '../../features/restores/seal-rows.ts';
import { takeBack } from '../../features/restores/take-back.ts';
import { lacksVersion } from '../../features/restores/take-checklist.ts';
import type { Deps } from '../../platform/deps.ts';
import { FEEDS } from './features.ts';
import { takeIn } from './take-in.ts';
import { tryRejectedAgain } from './try-again.ts';

interface Taken extends Pick<SyncResponse, 'receipts' | 'lacks'> {
  needs: string[];
  /** The head that the write reached. */
  written?: Head;
}

const NOTHING: Taken = { receipts: [], needs: [] };

async function take(
  write: SiteWrite,
  seals: Seals,
  { id, name, returning }: TabletCaller,
  { givenBack, proofs }: SyncBody,
  origin: Origin,
  arrivals: Arrival[],
): Promise<Taken> {
  const { rows = [], versions = [], heardOf = [] } = givenBack ?? {};
  await takeBack(write, seals, { name, tabletId: id }, rows);
  await noteMissing(write, heardOf);
  const checklistIds = versions.map((version) => version.id);
  const known = await outlineVersions(write.tx, write.site.id, checklistIds);
  const lacks = versions.filter((lost) => lacksVersion(known, lost)).map(({ digest }) => digest);

  // It may have been revoked, so only what it had a receipt for is taken on its word (R6).
  const trusted = returning
    ? arrivals.filter(({ requestId, sha256 }) => proofs?.[requestId] === seals.proof(id, sha256))
    : arrivals;
  const taken = await takeIn(write, { ...origin, tablet: { id, name } }, trusted);
  return { ...taken, lacks: givenBack && lacks, written: write.head() };
}

export async function syncTablet(
  deps: Deps,
  caller: TabletCaller,
  body: SyncBody,
  pageRows = PAGE_ROWS,
): Promise<SyncResponse> {
  const { siteId, id, name, returning } = caller;
  const { protocol = FIRST_PROTOCOL, times, givenBack } = body;
  // It would not understand why it gets no rows, so it is asked to enrol again.
  if (returning && protocol === FIRST_PROTOCOL) throw new Problem('unknown_tablet');
  const cursor = body.cursor === null ? undefined : parseCursor(body.cursor);
  const clockOffsetMs = callOffsetMs(body, deps.now());
  const arrivals = body.requests.map(arrive);
  const seals = await sealsOf(deps.db);

  let taken = NOTHING;
  if (arrivals.length > 0 || givenBack) {
    const origin = { clockOffsetMs, times, isNewer: protocol > PROTOCOL };
    taken = await writeSite(deps, siteId, caller, async (write) => {
      // After a restore these wait, so that the older work that the tablet gives back goes first.
      if (cursor && !(await logHolds(write.tx, siteId, cursor.head))) return NOTHING;
      return take(write, seals, caller, body, origin, arrivals);
    });
    if (givenBack?.rows.length) await tryRejectedAgain(deps, siteId);
  }

  const page = await pull(deps.db, {
    feeds: FEEDS,
    siteId,
    protocol: Math.min(protocol, PROTOCOL),
    cursor,
    written: taken.written,
    pageRows,
    pageBytes: body.pageBytes,
    partHeld: body.partHeld,
    receiptsOnly: body.receiptsOnly,
    withheld: returning,
    present: (db, changes) => sealRows(db, seals, caller, changes),
  });
  const { receipts, needs, lacks } = page.reset ? NOTHING : taken;
  const earlier = await stillAwaited(deps.db, siteId, body.waitsFor ?? []);
  const waitsFor = [...new Set([...(returning ? [TABLET_NEED] : []), ...earlier, ...needs])];
  const unsent = (body.unsent ?? 0) + arrivals.length - receipts.length;
  await noteContact(deps, caller, { protocol, clockOffsetMs, unsent, reset: page.reset });
  return {
    ...{ receipts, lacks, ...page },
    ...(returning && { headSeq: 0, more: false }),
    ...(receipts.length > 0 && { proofs: receipts.map(({ sha256 }) => seals.proof(id, sha256)) }),
    ...(waitsFor.length > 0 && { waitsFor: waitsFor.slice(0, MAX_NEEDS) }),
    ...{ serverTimeMs: deps.now(), protocol: PROTOCOL, tabletName: name },
  };
}
