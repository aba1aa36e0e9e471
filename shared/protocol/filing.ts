import type { Receipt } from '../sync/receipt.ts';
import { parseRequest, type SyncRequest } from './request.ts';

/** The confirm in a rejected request, if a restore that lost something explains it (S12). */
export function fileableConfirm(
  { reason }: Receipt,
  requestText: string,
): SyncRequest<'confirm'> | undefined {
  if (reason !== 'unknown_checklist' && reason !== 'unknown_operator') return undefined;
  const parsed = parseRequest(JSON.parse(requestText));
  return 'request' in parsed && parsed.request.kind === 'confirm' ? parsed.request : undefined;
}
