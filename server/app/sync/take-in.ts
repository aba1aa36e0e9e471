import { roundOf } from '../../../shared/answers/round-ref.ts';
import { parseNeed } from '../../../shared/protocol/needs.ts';
import { kindOf } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { storable } from '../../../shared/text.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import type { Arrival } from '../../core/sync/arrival.ts';
import type { Origin } from '../../core/sync/origin.ts';
import { submit } from '../../core/sync/submit.ts';
import { checklists } from '../../features/checklists/tables.ts';
import { noteReturned } from '../../features/restores/lost-work.ts';
import { noteNeed } from '../../features/restores/needs.ts';
import { INTAKE } from './features.ts';

const MAX_TITLE = 200;

/** Enough of a waiting request for an admin to tell whose work it is. */
async function titleOf(write: SiteWrite, key: string, { parsed }: Arrival): Promise<string> {
  if (!('request' in parsed)) return parseNeed(key).id;
  const { request } = parsed;
  const round = roundOf(request);
  const checklist = round && (await write.find(checklists, { id: round.checklistId }));
  const summary = kindOf(request.kind)?.summary?.(request.body).find(Boolean);
  return storable((checklist?.title ?? summary ?? '').slice(0, MAX_TITLE));
}

/** Submits a tablet's requests, and lists for the console what any of them wait for (R4). */
export async function takeIn(
  write: SiteWrite,
  origin: Origin & Required<Pick<Origin, 'tablet'>>,
  arrivals: Arrival[],
): Promise<{ receipts: Receipt[]; needs: string[]; waitingIds: string[] }> {
  if (arrivals.length === 0) return { receipts: [], needs: [], waitingIds: [] };
  const { seq } = write.head();
  const { receipts, waiting } = await submit(INTAKE, write, origin, arrivals);
  if (!origin.again) noteReturned(write, origin, receipts, seq);

  const firstToWait = new Map<string, Arrival>();
  for (const { needs, arrival } of waiting.toReversed())
    for (const key of needs) firstToWait.set(key, arrival);
  for (const [key, arrival] of firstToWait) {
    const madeAtMs = 'request' in arrival.parsed ? arrival.parsed.request.createdAtMs : Infinity;
    const title = await titleOf(write, key, arrival);
    const sinceMs = Math.min(madeAtMs, write.nowMs);
    await noteNeed(write, { key, title, tabletName: origin.tablet.name, sinceMs });
  }
  const waitingIds = waiting.map(({ arrival }) => arrival.requestId);
  return { receipts, needs: [...firstToWait.keys()], waitingIds };
}
