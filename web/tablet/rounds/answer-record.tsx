import { type ReactNode, useEffect, useState } from 'react';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { findReceipt } from '../../store/outbox.ts';
import { Contributions } from '../../ui/contributions.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import type { AnswerView } from '../../view/answer-view.ts';
import { useRuntime } from '../context.ts';
import Dispute from './dispute.tsx';

const useStrings = defineStrings({
  en: {
    version: 'Version {{version}}',
    receipt: 'Receipt {{seq}}',
    request: 'Request {{id}}',
  },
  zh: {
    version: '版本 {{version}}',
    receipt: '回执 {{seq}}',
    request: '请求 {{id}}',
  },
});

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
  const t = useStrings();
  const receipt = useOwnReceipt(view);
  const { state, version, confirms, rejection } = view;
  if (!state) return null;
  return (
    <div className="stack tight">
      <p className="row">
        <SyncBadge state={state} />
        {version !== undefined && <span>{t('version', { version })}</span>}
        {receipt && <span>{t('receipt', { seq: receipt.seq })}</span>}
      </p>
      {rejection && <Dispute view={view} />}
      <Contributions contributions={contributionsOf(confirms)} />
      {receipt && <p className="code muted">{t('request', { id: receipt.requestId ?? '' })}</p>}
    </div>
  );
}
