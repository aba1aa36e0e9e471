import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { roundOf } from '../../../shared/answers/round-ref.ts';
import { listRejected, type RejectedRequest } from '../../../shared/protocol/api.ts';
import { kindOf, parseRequest, type SyncRequest } from '../../../shared/protocol/request.ts';
import { onlyLacked } from '../../../shared/sync/receipt.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { useRejectionText } from '../../ui/error-text.ts';
import { Badge, Empty, Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { NeedsCard } from '../restores/needs-card.tsx';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';

/** What a request that could be read says, and whether it has been applied since. */
function Content({ request, applied }: { request: SyncRequest; applied: boolean }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { dateTime } = useTimeText();
  const { kind, body, createdAtMs } = request;
  const said =
    kind === 'confirm'
      ? [valueText(body.value, undefined), body.note]
      : kindOf(kind)?.summary?.(body);
  const round = roundOf(request);
  return (
    <div className="row spread">
      <span className="typed">
        {[t(`event.request.${kind}`), ...(said ?? [])].filter(Boolean).join(' · ')}{' '}
        <span className="muted small">{dateTime(createdAtMs)}</span>
      </span>
      {applied && (
        <span className="row">
          <Badge icon={CircleCheck}>{t('rejected.applied')}</Badge>
          {round && <Link href={`/rounds/${round.id}`}>{t('rejected.openRound')}</Link>}
        </span>
      )}
    </div>
  );
}

function Rejection({ rejected }: { rejected: RejectedRequest }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { receipt, senderName, receivedAtMs, request, applied } = rejected;
  const parsed = onlyLacked(receipt) && parseRequest(JSON.parse(request));
  return (
    <li className="card stack tight">
      <div className="row spread">
        <strong>{useRejectionText()(receipt)}</strong>
        <span className="muted small">
          {t('rejected.sent', { sender: senderName, time: dateTime(receivedAtMs) })}
        </span>
      </div>
      {parsed && 'request' in parsed && <Content request={parsed.request} applied={applied} />}
      <details>
        <summary className="muted small">{t('rejected.whole')}</summary>
        <p className="small">
          {t('term.receiptNumber', { seq: receipt.seq })} · {receipt.detail}
        </p>
        <p className="code">{request}</p>
      </details>
    </li>
  );
}

export function Rejected(): ReactNode {
  const t = useWords();
  const query = usePages(listRejected, { query: { limit: 200 } });
  const lacking = query.data?.some(({ receipt, applied }) => onlyLacked(receipt) && !applied);
  return (
    <>
      <Heading title={t('rejected.title')} lead={t('rejected.lead')} />
      {lacking && <Notice>{t('rejected.lacking')}</Notice>}
      <NeedsCard withRefused />
      <Listed
        query={query}
        empty={<Empty title={t('rejected.none')}>{t('rejected.noneLead')}</Empty>}
      >
        {(items) => (
          <ul className="stack">
            {items.map((rejected) => (
              <Rejection key={rejected.receipt.seq} rejected={rejected} />
            ))}
          </ul>
        )}
      </Listed>
    </>
  );
}
