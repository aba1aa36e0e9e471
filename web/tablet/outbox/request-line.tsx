import { Check, ChevronDown } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { roundOf } from '../../../shared/answers/round-ref.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { placesByCheck } from '../../../shared/checklists/places.ts';
import type { RequestKind } from '../../../shared/protocol/request.ts';
import { kindOf } from '../../../shared/protocol/request.ts';
import { onlyLacked } from '../../../shared/sync/receipt.ts';
import type { PhotoState } from '../../store/database.ts';
import type { Entry } from '../../store/entry.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { corrected } from '../../ui/clock.ts';
import { useRejectionText } from '../../ui/error-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror, useSelected } from '../context.ts';
import { shownVersion } from '../shown-version.ts';
import type { Line } from './lines.ts';

interface Words {
  title: string;
  /** What the operator entered. */
  content?: string;
  where?: string;
}

type BeforeDot<Kind> = Kind extends `${infer Family}.${string}` ? Family : Kind;
/** Kinds such as `task.open` and `task.propose` share a title. Two come only from the console. */
type KindFamily = BeforeDot<Exclude<RequestKind, 'vouch' | 'review'>>;

function useWording({ request }: Entry): Words {
  const t = useWords();
  const valueText = useValueText();
  const { kind, body } = request;
  const round = roundOf(request);
  const checklist = useSelected(
    (mirror) =>
      round && shownVersion(mirror, t.language, round.checklistId, round.checklistVersion),
  );
  const where = checklist?.title;
  if (kind === 'confirm') {
    const place = checklist && placesByCheck(checklist).get(body.checkId);
    return {
      title: place ? checkName(place.check) : t('outbox.request.confirm'),
      content: [valueText(body.value, place?.check), body.note].filter(Boolean).join(' · '),
      where: place && `${where} · ${place.section.title}`,
    };
  }
  const name = kind === 'sign' && body.finishes ? 'finish' : (kind.split('.')[0] as KindFamily);
  return {
    title: t(`outbox.request.${name}`),
    content: kindOf(kind)?.summary?.(body).filter(Boolean).join(' · '),
    where,
  };
}

function WhyRejected({ entry: { request, receipt } }: { entry: Entry }): ReactNode {
  const t = useWords();
  const rejectionText = useRejectionText();
  if (receipt?.outcome !== 'rejected') return null;
  const movedOn = request.kind.startsWith('task.') && receipt.reason === 'not_allowed';
  return (
    <span>
      {movedOn ? t('outbox.taskMovedOn') : rejectionText(receipt)}
      {onlyLacked(receipt) && ` ${t('outbox.mayBeApplied')}`}
    </span>
  );
}

function ReceiptOf({ entry }: { entry: Entry }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const { content } = useWording(entry);
  const { seq, version, detail } = entry.receipt ?? {};
  return (
    <li className="stack tight receipt">
      {content && <span className="typed">{content}</span>}
      <StampLine stamp={mirror.stampOf(entry)} />
      <span>
        {seq === undefined ? t('outbox.noReceipt') : t('term.receiptNumber', { seq })}
        {version !== undefined && ` · ${t('term.versionNumber', { version })}`}
      </span>
      {detail && <span>{detail}</span>}
      <span className="code muted">{t('term.requestId', { id: entry.request.requestId })}</span>
      <span className="code muted">SHA-256 {entry.sha256}</span>
    </li>
  );
}

/** A receipt says Conflict for ever. Whether there still is one is for the answer to say. */
function State({ entry }: { entry: Entry }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const { kind, body, requestId } = entry.request;
  const state = mirror.stateOf(entry);
  if (state !== 'conflict' || kind !== 'confirm') return <SyncBadge state={state} />;
  const answer = mirror.answer(body.round.id, body.checkId);
  const stands = [...answer.confirms, ...answer.conflicts].some(
    (each) => each.requestId === requestId,
  );
  if (stands && answer.state === 'conflict') return <SyncBadge state={state} />;
  return <Badge icon={Check}>{t('outbox.resolved')}</Badge>;
}

/** Says what was asked and how it stands. Ids and receipts are one tap deeper. */
export function RequestLine({ line: { newest, earlier } }: { line: Line }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const { title, content, where } = useWording(newest);
  const [open, setOpen] = useState(false);
  const confirms = earlier.length > 0 && t('outbox.confirms', { count: earlier.length + 1 });
  return (
    <li>
      <details className="card request" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <span className="stack tight grow">
            <span className="brief">
              <strong>{title}</strong>
              {content && ` — ${content}`}
            </span>
            <span className="muted">{[where, confirms].filter(Boolean).join(' · ')}</span>
            <StampLine stamp={mirror.stampOf(newest)} />
            <WhyRejected entry={newest} />
          </span>
          <State entry={newest} />
          <ChevronDown aria-hidden />
        </summary>
        {open && (
          <ul className="stack">
            {[newest, ...earlier].map((entry) => (
              <ReceiptOf key={entry.position} entry={entry} />
            ))}
          </ul>
        )}
      </details>
    </li>
  );
}

export function PhotoLine({ photo }: { photo: PhotoState }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const state = useSelected((mirror) => mirror.photoState(photo.sha256));
  return (
    <li className="card row">
      <strong>{t('term.photo')}</strong>
      <span className="muted grow">{dateTime(corrected(photo.createdAtMs))}</span>
      {state && <SyncBadge state={state} />}
    </li>
  );
}
