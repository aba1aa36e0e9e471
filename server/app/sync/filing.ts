import { and, eq, inArray } from 'drizzle-orm';
import { MAX_SEEN } from '../../../shared/answers/answer.ts';
import type { Filing } from '../../../shared/answers/api.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { type ChecklistVersion, checksOf } from '../../../shared/checklists/checklist.ts';
import { fits } from '../../../shared/checklists/value.ts';
import type { LoggedRequest, RejectedRequest } from '../../../shared/protocol/api.ts';
import { fileableConfirm } from '../../../shared/protocol/filing.ts';
import type { SyncRequest } from '../../../shared/protocol/request.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import type { SiteWrite } from '../../core/log/write-site.ts';
import { arrive } from '../../core/sync/arrival.ts';
import { receiptOf, storedReceipts } from '../../core/sync/receipts.ts';
import { submit } from '../../core/sync/submit.ts';
import { readVersion } from '../../features/checklists/versions.ts';
import type { Db } from '../../platform/database.ts';
import { sha256Sync } from '../../platform/secrets.ts';
import { INTAKE } from './features.ts';

/** A filing's id follows from the original's, so there can only ever be one. */
function filingId(requestId: string): string {
  return sha256Sync(`files ${requestId}`).replace(
    /^(.{8})(.{4})(.{4})(.{4})(.{12}).*/,
    '$1-$2-$3-$4-$5',
  );
}

async function filedReceipts(
  db: Db,
  siteId: string,
  requestIds: string[],
): Promise<Map<string | null, Receipt>> {
  const receipts = await storedReceipts(db, siteId, requestIds.map(filingId));
  const applied = receipts.filter(({ outcome }) => outcome !== 'rejected');
  return new Map(applied.map((receipt) => [receipt.requestId, receipt]));
}

async function latestVersions(
  db: Db,
  siteId: string,
  checklistIds: string[],
): Promise<Map<string, ChecklistVersion | undefined>> {
  const versions = new Map<string, ChecklistVersion | undefined>();
  for (const id of new Set(checklistIds)) versions.set(id, await readVersion(db, siteId, id));
  return versions;
}

/** Says of each rejected confirm that can be filed whether it has been, and where it would go. */
export async function withFilings(
  db: Db,
  siteId: string,
  rejected: LoggedRequest[],
): Promise<RejectedRequest[]> {
  const confirms = rejected.map(({ receipt, request }) => fileableConfirm(receipt, request));
  const fileable = confirms.filter((confirm) => confirm !== undefined);
  const requestIds = fileable.map(({ requestId }) => requestId);
  const filed = await filedReceipts(db, siteId, requestIds);
  const checklistIds = fileable.map(({ body }) => body.round.checklistId);
  const latest = await latestVersions(db, siteId, checklistIds);

  return rejected.map((item, index) => {
    const confirm = confirms[index];
    if (!confirm) return item;
    const { round, checkId, value } = confirm.body;
    const checks = checksOf(latest.get(round.checklistId) ?? { sections: [] });
    const sameCheck = checks.find((check) => check.id === checkId && fits(check, value));
    return { ...item, filing: { filed: filed.has(filingId(confirm.requestId)), sameCheck } };
  });
}

function filingOf(
  { requestId, createdAtMs, clockOffsetMs, body }: SyncRequest<'confirm'>,
  { checkId, reason }: Filing,
  { id: checklistId, version, digest }: ChecklistVersion,
): SyncRequest<'confirm'> {
  const round = { ...body.round, checklistId, checklistVersion: version, checklistDigest: digest };
  // It replaces only what the operator saw, so any other answer makes it a conflict (S4).
  const seen = body.seen.slice(-MAX_SEEN / 2).flatMap((id) => [id, filingId(id)]);
  return {
    requestId: filingId(requestId),
    schema: 1,
    kind: 'confirm',
    operatorId: null,
    createdAtMs,
    clockOffsetMs,
    body: { ...body, round, checkId, seen, reason, files: requestId },
  };
}

/** Files all of them or none. One that is already filed keeps its first receipt. */
export async function file(write: SiteWrite, filings: Filing[]): Promise<Receipt[]> {
  const { tx, site } = write;
  const requestIds = filings.map(({ requestId }) => requestId);
  const events = await tx
    .select()
    .from(log)
    .where(and(eq(log.siteId, site.id), inArray(log.requestId, requestIds)));
  const originals = new Map(
    events
      .flatMap((event) => fileableConfirm(receiptOf(event), event.request ?? '') ?? [])
      .map((confirm) => [confirm.requestId, confirm]),
  );
  const receipts = await filedReceipts(tx, site.id, requestIds);
  const checklistIds = filings.map(({ checklistId }) => checklistId);
  const latest = await latestVersions(tx, site.id, checklistIds);

  const arrivals = filings
    .filter(({ requestId }) => !receipts.has(filingId(requestId)))
    .map((filing) => {
      const original = found(originals.get(filing.requestId));
      return arrive(filingOf(original, filing, found(latest.get(filing.checklistId))));
    });
  for (const receipt of await submit(INTAKE, write, {}, arrivals)) {
    // Rolls back, which leaves the filing's id free for another try.
    if (receipt.outcome === 'rejected') throw new Problem('invalid', receipt.detail);
    receipts.set(receipt.requestId, receipt);
  }
  return requestIds.map((id) => found(receipts.get(filingId(id))));
}
