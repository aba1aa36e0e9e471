import { type Confirmed, fileConfirm, namesIn } from '../../../shared/findings/file-confirm.ts';
import { fileRequest, refIn } from '../../../shared/findings/file-request.ts';
import { FINDING_KINDS, type FindingKind } from '../../../shared/findings/wire.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { changedRows, type Feed } from '../../core/sync/feed.ts';
import type { Handler } from '../../core/sync/handler.ts';
import { openFindingBook } from './finding-book.ts';
import { findings, isOpen } from './tables.ts';

const FOR_SUPERVISORS: FindingKind[] = ['finding.assign', 'finding.acknowledge'];

/** Opens, joins and corrects findings for confirms that have their receipts (S7). */
export async function fileConfirms(write: SiteWrite, confirms: Confirmed[]): Promise<void> {
  if (confirms.length === 0) return;
  const book = await openFindingBook(write, {
    names: confirms.flatMap(namesIn),
    checkIds: confirms.map(({ check }) => check.id),
  });
  for (const confirmed of confirms) {
    for (const filed of fileConfirm(book.ledger, confirmed)) book.record(filed);
  }
  await book.save();
}

const handleFindingRequests: Handler<FindingKind> = async (write, run) => {
  const refs = run.map(({ request }) => refIn(request, request.requestId));
  const book = await openFindingBook(write, {
    names: refs.map(({ id }) => id),
    checkIds: refs.flatMap(({ check }) => check?.checkId ?? []),
  });
  for (const pending of run) {
    const stamp = pending.stamp();
    if (stamp.tablet && FOR_SUPERVISORS.includes(pending.request.kind)) {
      pending.reject('not_allowed', 'Only a supervisor can do this, in the console.');
      continue;
    }
    const filed = fileRequest(book.ledger, pending.request, stamp);
    pending.settle({ outcome: 'accepted' }, filed.finding.id);
    book.record(filed);
  }
  await book.save();
};

export const findingHandlers = Object.fromEntries(
  FINDING_KINDS.map((kind) => [kind, handleFindingRequests]),
) as Record<FindingKind, Handler<FindingKind>>;

const findingFeed: Feed<'finding'> = async (db, query) =>
  (await changedRows(db, findings, query, isOpen)).map(({ id, seq, finding }) => ({
    type: 'finding',
    key: id,
    seq,
    row: finding.closed ? null : finding,
  }));

export const findingFeeds = { finding: findingFeed };
