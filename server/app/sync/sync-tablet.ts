import type { SyncBody, SyncResponse } from '../../../shared/protocol/api.ts';
import { FIRST_PROTOCOL, PROTOCOL } from '../../../shared/protocol/protocol.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import type { TabletCaller } from '../../core/api/route.ts';
import { type Head, logHolds } from '../../core/log/chain.ts';
import { writeSite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { parseCursor } from '../../core/sync/cursor.ts';
import { callOffsetMs } from '../../core/sync/origin.ts';
import { PAGE_ROWS, pull } from '../../core/sync/pull.ts';
import { submit } from '../../core/sync/submit.ts';
import { noteContact } from '../../features/devices/devices.ts';
import type { Deps } from '../../platform/deps.ts';
import { FEEDS, INTAKE } from './features.ts';

export async function syncTablet(
  deps: Deps,
  caller: TabletCaller,
  body: SyncBody,
  pageRows = PAGE_ROWS,
): Promise<SyncResponse> {
  const { siteId, id, name } = caller;
  const { protocol = FIRST_PROTOCOL, times } = body;
  const cursor = body.cursor === null ? undefined : parseCursor(body.cursor);
  const clockOffsetMs = callOffsetMs(body, deps.now());
  const arrivals = body.requests.map(arrive);

  let receipts: Receipt[] = [];
  let written: Head | undefined;
  if (arrivals.length > 0) {
    await writeSite(deps, siteId, caller, async (write) => {
      // After a restore these wait, so that the older work that the tablet gives back goes first.
      if (cursor && !(await logHolds(write.tx, siteId, cursor.head))) return;
      receipts = await submit(
        INTAKE,
        write,
        { tablet: { id, name }, clockOffsetMs, times },
        arrivals,
      );
      written = write.head();
    });
  }

  const page = await pull(deps.db, {
    feeds: FEEDS,
    siteId,
    protocol: Math.min(protocol, PROTOCOL),
    cursor,
    written,
    pageRows,
    pageBytes: body.pageBytes,
    partHeld: body.partHeld,
    receiptsOnly: body.receiptsOnly,
  });
  if (page.reset) receipts = [];
  const unsent = (body.unsent ?? 0) + arrivals.length - receipts.length;
  await noteContact(deps, caller, { protocol, clockOffsetMs, unsent, reset: page.reset });
  return { receipts, ...page, serverTimeMs: deps.now(), protocol: PROTOCOL, tabletName: name };
}
