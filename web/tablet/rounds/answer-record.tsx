import { type ReactNode, useEffect, useState } from 'react';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { findReceipt } from '../../store/outbox.ts';
import { Contributions } from '../../ui/contributions.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import type { AnswerView } from '../../view/answer-view.ts';
import { useRuntime } from '../context.ts';
import Dispute from './dispute.tsx';

/** This tablet holds the receipts of its own confirms only. */
function useOwnReceipt({ confirms }: AnswerView): Receipt | undefined {
  const { store } = useRuntime();
  const [receipt, setReceipt] = useState<Receipt>();
  useEffect(() => {
    let current = true;
    Promise.all(confirms.map((confirm) => findReceipt(store, confirm))).then(
      (receipts) => current && setReceipt(receipts.findLast(Boolean)),
      () => current && setReceipt(undefined),
    );
    return () => {
      current = false;
    };
  }, [store, confirms]);
  return confirms.some(({ requestId }) => requestId === receipt?.requestId) ? receipt : undefined;
}

/** Who gave each part of an answer and when, with its version and receipt. */
export default function AnswerRecord({ view }: { view: AnswerView }): ReactNode {
  const t = useWords();
  const receipt = useOwnReceipt(view);
  const { state, version, confirms, rejection } = view;
  if (!state) return null;
  return (
    <div className="stack tight">
      <p className="row">
        <SyncBadge state={state} />
        {version !== undefined && <span>{t('term.versionNumber', { version })}</span>}
        {receipt && <span>{t('term.receiptNumber', { seq: receipt.seq })}</span>}
      </p>
      {rejection && <Dispute view={view} />}
      <Contributions contributions={contributionsOf(confirms)} />
      {receipt && (
        <p className="code muted">{t('term.requestId', { id: receipt.requestId ?? '' })}</p>
      )}
    </div>
  );
}
