import { CircleCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { listOperators } from '../../../shared/operators/api.ts';
import { listRejected, type RejectedRequest } from '../../../shared/protocol/api.ts';
import { type Gist, gistOf } from '../../../shared/protocol/gist.ts';
import { onlyLacked, type Receipt } from '../../../shared/sync/receipt.ts';
import type { Label } from '../../../shared/words/words.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { useRejectionText } from '../../ui/error-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { useVersion } from '../checklists/queries.ts';
import { Loaded } from '../shell/loaded.tsx';

function adviceOn(receipt: Receipt, { kind }: Gist): Label {
  if (onlyLacked(receipt)) return 'rejected.advice.waits';
  if (receipt.reason === 'unknown_kind') return 'rejected.advice.update';
  return kind === 'confirm' ? 'rejected.advice.answer' : 'rejected.advice.again';
}

/** "Boiler 1 · Steam pressure: 148 psi", as far as the site knows the check. */
function Said({ gist }: { gist: Gist }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { round, checkId = '', value, decimals, texts } = gist;
  const checklist = useVersion(round?.checklistId ?? '', round?.checklistVersion).data;
  const place = checklist && placesByCheck(checklist).get(checkId);
  const label = place ? `${place.section.title} · ${recordedName(place)}` : checklist?.title;
  const text = value === undefined ? undefined : valueText(value, place?.check, decimals);
  const answer = label && text ? t('common.labelled', { label, text }) : (label ?? text);
  const said = [answer, ...texts].filter(Boolean).join(' · ');
  return said && <p className="typed">{said}</p>;
}

/** A rejected request in words: what it was, whose and when, why it was refused, and what to do. */
export function RejectedLine({ rejected }: { rejected: RejectedRequest }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const rejectionText = useRejectionText();
  const { receipt, senderName, receivedAtMs, request, applied } = rejected;
  const gist = useMemo(() => gistOf(request), [request]);
  const { kind, operatorId, createdAtMs, round } = gist;
  const operators = useApi(listOperators, {}, { still: true }).data;
  const maker = [
    operators?.find(({ id }) => id === operatorId)?.name,
    createdAtMs !== undefined && dateTime(receipt.time?.atMs ?? createdAtMs),
    t('rejected.sent', { sender: senderName, time: dateTime(receivedAtMs) }),
  ];
  // Otherwise the site may not have the round that it names.
  const hasRound = round && (applied || receipt.reason === 'reason_needed');
  return (
    <div className="stack tight">
      <div className="row">
        <strong>{t.ifAny(`event.request.${kind}`) ?? t('term.request')}</strong>
        {applied && <Badge icon={CircleCheck}>{t('rejected.applied')}</Badge>}
        {hasRound && <Link href={`/rounds/${round.id}`}>{t('rejected.openRound')}</Link>}
      </div>
      <Said gist={gist} />
      <span className="muted small">{maker.filter(Boolean).join(' · ')}</span>
      <p>
        <strong>{rejectionText(receipt)}</strong> {!applied && t(adviceOn(receipt, gist))}
      </p>
      <details>
        <summary className="muted small">{t('rejected.whole')}</summary>
        <p className="small">
          {t('term.receiptNumber', { seq: receipt.seq })} · {receipt.detail}
        </p>
        <p className="code">{request}</p>
      </details>
    </div>
  );
}

/** The same, for the request whose receipt has this number. */
export function RejectedAt({ seq }: { seq: number }): ReactNode {
  const query = useApi(listRejected, { query: { before: seq + 1, limit: 1 } }, { still: true });
  return (
    <Loaded query={query}>
      {({ items: [rejected] }) =>
        rejected?.receipt.seq === seq && <RejectedLine rejected={rejected} />
      }
    </Loaded>
  );
}
