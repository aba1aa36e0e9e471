import type { UseMutationResult } from '@tanstack/react-query';
import { useRef } from 'react';
import { invalidInput } from '../../shared/api/causes.ts';
import { submitRequests } from '../../shared/protocol/api.ts';
import { type Intent, kindOf } from '../../shared/protocol/request.ts';
import type { Receipt } from '../../shared/sync/receipt.ts';
import { call } from '../api/call.ts';
import { useRejectionText } from '../ui/error-text.ts';
import { useChange, useSite } from './api.ts';
import { inBatches } from './shell/batches.ts';

/** Work that is typed in afterwards carries the time when it was done. */
export type DatedIntent = Intent & { createdAtMs?: number };

/**
 * Makes requests in the signed-in user's name, and fails if any is rejected. Trying the same again
 * after a failure sends the same requests, so a lost response applies nothing twice.
 */
export function useRequests(): UseMutationResult<Receipt[], Error, DatedIntent[]> {
  const params = { siteId: useSite().id };
  const rejectionText = useRejectionText();
  const unanswered = useRef(new Map<string, object>());

  function requestFor(intent: DatedIntent): object {
    const key = JSON.stringify(intent);
    const request = unanswered.current.get(key) ?? {
      ...intent,
      requestId: crypto.randomUUID(),
      schema: 1,
      operatorId: null,
      createdAtMs: intent.createdAtMs ?? Date.now(),
    };
    unanswered.current.set(key, request);
    return request;
  }

  return useChange(async (intents: DatedIntent[]) => {
    // The server would only say "malformed", and keep the request as rejected.
    for (const { kind, body } of intents) {
      const error = kindOf(kind)?.body.safeParse(JSON.parse(JSON.stringify(body))).error;
      if (error) throw invalidInput(error);
    }
    const receipts: Receipt[] = [];
    for (const requests of inBatches(intents.map(requestFor))) {
      const body = { requests, sentAtMs: Date.now() };
      receipts.push(...(await call(submitRequests, { params, body })).receipts);
    }
    unanswered.current.clear();
    const rejected = receipts.find(({ outcome }) => outcome === 'rejected');
    if (rejected) throw new Error(rejectionText(rejected));
    return receipts;
  });
}
