import { applyRequest, kindOf } from '../../../shared/protocol/request.ts';
import type { SiteWrite } from '../log/write-site.ts';
import type { Pending } from './handler.ts';
import { loadRows, type Stores } from './row-batch.ts';

/** Runs requests of any kinds on the database, in order, and gives each its receipt. */
export async function runRequests(write: SiteWrite, stores: Stores, run: Pending[]): Promise<void> {
  const reads = run.flatMap(({ request: { kind, body }, stamp }) => {
    return kindOf(kind)?.reads?.({ kind, body, stamp: stamp() }) ?? [];
  });
  const batch = await loadRows(write, stores, reads);
  for (const { request, stamp, settle, reject } of run) {
    const result = applyRequest(batch.rows, request, stamp());
    if (typeof result === 'string') settle({ outcome: 'accepted' }, result);
    else reject(result);
    batch.log();
  }
  await batch.save();
}
