import { CircleCheck } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { Link } from 'wouter';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { listRejected, type RejectedRequest } from '../../../shared/protocol/api.ts';
import { fileableConfirm } from '../../../shared/protocol/filing.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { useValueText } from '../../ui/answer-text.ts';
import { Button } from '../../ui/button.tsx';
import { useRejectionText } from '../../ui/error-text.ts';
import { Tick } from '../../ui/field.tsx';
import { Badge, Empty, Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Listed } from '../shell/loaded.tsx';
import { type Selection, SelectionBar, useSelection } from '../shell/selection.tsx';
import { type Fileable, FileDialog } from './file-dialog.tsx';

function fileableOf({
  receipt,
  request,
  senderName,
  filing,
}: RejectedRequest): Fileable | undefined {
  const confirm = fileableConfirm(receipt, request);
  return confirm && { confirm, sender: senderName, sameCheck: filing?.sameCheck };
}

interface AnswerProps {
  item: Fileable;
  filed: boolean;
  selection: Selection<Fileable>;
  onFile(items: Fileable[]): void;
}

function LostAnswer({ item, filed, selection, onFile }: AnswerProps): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { dateTime } = useTimeText();
  const mayFile = useMay('supervisor') && !filed;
  const { confirm, sameCheck } = item;
  const label = (
    <span>
      {sameCheck ? checkName(sameCheck) : t('rejected.lostCheck')} →{' '}
      <strong>{valueText(confirm.body.value, sameCheck)}</strong>{' '}
      <span className="muted small">{dateTime(confirm.createdAtMs)}</span>
      {confirm.body.note && <div className="typed">{confirm.body.note}</div>}
    </span>
  );
  return (
    <div className="row spread">
      {mayFile && sameCheck ? <Tick label={label} {...selection.box(item)} /> : label}
      {mayFile && (
        <Button onClick={() => onFile([item])}>
          {t(sameCheck ? 'rejected.file' : 'rejected.pickAndFile')}
        </Button>
      )}
      {filed && (
        <span className="row">
          <Badge icon={CircleCheck}>{t('rejected.filed')}</Badge>
          <Link href={`/rounds/${confirm.body.round.id}`}>{t('rejected.openRound')}</Link>
        </span>
      )}
    </div>
  );
}

function Rejection({
  rejected,
  children,
}: {
  rejected: RejectedRequest;
  children: ReactNode;
}): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { receipt, senderName, receivedAtMs, request } = rejected;
  return (
    <li className="card stack tight">
      <div className="row spread">
        <strong>{useRejectionText()(receipt)}</strong>
        <span className="muted small">
          {t('rejected.sent', { sender: senderName, time: dateTime(receivedAtMs) })}
        </span>
      </div>
      {children}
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
  const mayAct = useMay('supervisor');
  const query = usePages(listRejected, { query: { limit: 200 } });
  const rows = useMemo(
    () =>
      (query.data ?? []).map((rejected) => ({
        rejected,
        item: fileableOf(rejected),
        filed: rejected.filing?.filed ?? false,
      })),
    [query.data],
  );
  const unfiled = rows.flatMap(({ item, filed }) => (item && !filed ? [item] : []));
  const selection = useSelection(
    unfiled.filter(({ sameCheck }) => sameCheck),
    ({ confirm }) => confirm.requestId,
  );
  const [filing, setFiling] = useState<Fileable[]>();
  const [conflicts, setConflicts] = useState(0);

  function onFiled(receipts: Receipt[]): void {
    setConflicts(receipts.filter(({ outcome }) => outcome === 'conflict').length);
    setFiling(undefined);
  }
  return (
    <>
      <Heading title={t('rejected.title')} lead={t('rejected.lead')} />
      {unfiled.length > 0 && <Notice>{t('rejected.restored')}</Notice>}
      {conflicts > 0 && (
        <Notice tone="warn">
          <Link href="/conflicts">{t('rejected.inConflict', { count: conflicts })}</Link>
        </Notice>
      )}
      <Listed
        query={query}
        empty={<Empty title={t('rejected.none')}>{t('rejected.noneLead')}</Empty>}
      >
        {() => (
          <div className="stack">
            {mayAct && selection.total > 0 && (
              <SelectionBar selection={selection}>
                <Button
                  disabled={selection.chosen.length === 0}
                  onClick={() => setFiling(selection.chosen.toReversed())}
                >
                  {t('rejected.fileChosen')}
                </Button>
              </SelectionBar>
            )}
            <ul className="stack">
              {rows.map(({ rejected, item, filed }) => (
                <Rejection key={rejected.receipt.seq} rejected={rejected}>
                  {item && <LostAnswer {...{ item, filed, selection }} onFile={setFiling} />}
                </Rejection>
              ))}
            </ul>
          </div>
        )}
      </Listed>
      {filing && (
        <FileDialog items={filing} onFiled={onFiled} onClose={() => setFiling(undefined)} />
      )}
    </>
  );
}
