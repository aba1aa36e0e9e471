import { Problem } from '../../../shared/api/problems.ts';
import { type Finding, findingRef } from '../../../shared/findings/finding.ts';
import { canonicalJson, uuidOf } from '../../../shared/hash.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { closeFinding, setWorkOrder } from '../../../shared/repairs/api.ts';
import { found, type Route, route } from '../../core/api/route.ts';
import { type SiteWrite, writeSite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { storedReceipts } from '../../core/sync/receipts.ts';
import { submit } from '../../core/sync/submit.ts';
import { readFinding } from '../../features/findings/store.ts';
import { INTAKE } from './features.ts';

// Short calls for a CMMS. Each makes the request that the console would, so the rules are the same.

async function current({ tx, site }: SiteWrite, findingId: string): Promise<Finding> {
  return found(await readFinding(tx, site.id, findingId));
}

async function request(
  write: SiteWrite,
  intent: Intent,
  requestId: string,
  createdAtMs: number,
): Promise<void> {
  // As JSON, which has no undefined fields.
  const sent = JSON.parse(
    canonicalJson({ ...intent, requestId, schema: 1, operatorId: null, createdAtMs }),
  );
  const { receipts } = await submit(INTAKE, write, { clockOffsetMs: 0 }, [arrive(sent)]);
  const rejected = receipts.find(({ outcome }) => outcome === 'rejected');
  if (rejected) throw new Problem('invalid', rejected.detail);
}

export const jobRoutes: Route[] = [
  route(setWorkOrder, ({ deps, caller, params: { siteId, findingId }, body }) =>
    writeSite(deps, siteId, caller, async (write) => {
      const finding = await current(write, findingId);
      const workOrder = { number: String(body.number).trim(), url: body.url?.trim() };
      if (canonicalJson(workOrder) === canonicalJson(finding.workOrder)) return finding;
      const linking = { finding: findingRef(finding), relayed: true, workOrder };
      await request(write, { kind: 'finding.link', body: linking }, write.newId(), write.nowMs);
      return current(write, findingId);
    }),
  ),

  route(closeFinding, async ({ deps, caller, params: { siteId, findingId }, body }) => {
    const finding = await writeSite(deps, siteId, caller, async (write) => {
      const before = await current(write, findingId);
      // The same call has the same id, so a late retry cannot undo a reopening.
      const requestId = uuidOf(canonicalJson(['close', before.id, body]));
      const isRepeat = (await storedReceipts(write.tx, siteId, [requestId])).length > 0;
      if (isRepeat) return before;
      const doneAtMs = Math.min(body.doneAt ? Date.parse(body.doneAt) : Infinity, write.nowMs);
      const closing = { finding: findingRef(before), relayed: true, note: body.note.trim() };
      // Telling of a second close could have the CMMS answer it with a third.
      const kind = before.closed ? 'finding.comment' : 'finding.close';
      await request(write, { kind, body: closing }, requestId, doneAtMs);
      return current(write, findingId);
    });
    if (finding.closed) return finding;
    throw new Problem(
      'stale',
      'The note is kept, but the finding is open: its fault was seen again, or it was reopened.',
    );
  }),
];
