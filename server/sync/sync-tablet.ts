import type { SyncBody, SyncResponse } from '../../shared/sync/api.ts';
import { FIRST_PROTOCOL, PROTOCOL } from '../../shared/sync/protocol.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import { noteContact } from '../devices/devices.ts';
import type { TabletCaller } from '../http/route.ts';
import { type Head, logHolds } from '../log/chain.ts';
import { writeSite } from '../log/write-site.ts';
import type { Deps } from '../platform/deps.ts';
import { arrive } from './arrival.ts';
import { parseCursor } from './cursor.ts';
import { callOffsetMs } from './origin.ts';
import { PAGE_ROWS, pull } from './pull.ts';
import { submit } from './submit.ts';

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
      receipts = await submit(write, { tablet: { id, name }, clockOffsetMs, times }, arrivals);
      written = write.head();
    });
  }

  const page = await pull(deps.db, {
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
