import { KINDS } from '../../../shared/protocol/kinds.ts';
import { applyRequest, type KindDefinition, type Stamped } from '../../../shared/sync/kind.ts';
import type { SiteWrite } from '../log/write-site.ts';
import type { Pending } from './handler.ts';
import { loadRows, type Stores } from './row-batch.ts';

function definitionOf({ request }: Pending): KindDefinition {
  return KINDS[request.kind];
}

function stamped({ request: { kind, body }, stamp }: Pending): Stamped<unknown> {
  return { kind, body, stamp: stamp() };
}

/** Runs requests of any kinds on the database, in order, and gives each its receipt. */
export async function runRequests(write: SiteWrite, stores: Stores, run: Pending[]): Promise<void> {
  const reads = run.flatMap((pending) => definitionOf(pending).reads?.(stamped(pending)) ?? []);
  const batch = await loadRows(write, stores, reads);
  for (const pending of run) {
    const result = applyRequest(definitionOf(pending), batch.rows, stamped(pending));
    if (typeof result === 'string') pending.settle({ outcome: 'accepted' }, result);
    else pending.reject(result);
    batch.log();
  }
  await batch.save();
}
