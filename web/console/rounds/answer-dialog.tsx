import { CircleCheck, History, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Confirm } from '../../../shared/answers/answer.ts';
import { getAnswerHistory } from '../../../shared/answers/api.ts';
import { checkAsAnswered, versionsIn } from '../../../shared/answers/as-answered.ts';
import { contributionsOf, ownContribution } from '../../../shared/answers/contributions.ts';
import { limitsOfLine } from '../../../shared/calculations/line-text.ts';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { whereOf } from '../../../shared/checklists/told-apart.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { isAnswered, type Line } from '../../../shared/rounds/lines.ts';
import type { Receipt } from '../../../shared/sync/receipt.ts';
import { Button } from '../../ui/button.tsx';
import { Contributions } from '../../ui/contributions.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Badge } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { Listed } from '../shell/loaded.tsx';
import { ConfirmValue } from './confirm-view.tsx';
import { Correction } from './correction.tsx';

interface AnswerProps {
  line: Line;
  record: RoundRecord;
}

function RecordBadge({ line: { answer }, confirm }: { line: Line; confirm: Confirm }): ReactNode {
  const t = useWords();
  // A value stays on record when someone else adds a note to it, or keeps it.
  const among = (confirms: Confirm[] = []): boolean =>
    confirms.some(({ seq }) => seq === confirm.seq) ||
    contributionsOf(confirms).some(
      ({ credit, role }) => credit.seq === confirm.seq && role === ownContribution(confirm).role,
    );
  if (among(answer?.standing)) return <Badge icon={CircleCheck}>{t('term.onRecord')}</Badge>;
  if (among(answer?.conflicts)) return <SyncBadge state="conflict" />;
  return <Badge icon={History}>{t('rounds.replaced')}</Badge>;
}

function HistoryItem({
  line,
  record,
  confirm,
  receipt,
}: AnswerProps & { confirm: Confirm; receipt: Receipt }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { checklistVersion: version, receivedAtMs } = confirm;
  return (
    <li className="card stack tight">
      <div className="row spread">
        <ConfirmValue
          confirm={confirm}
          check={checkAsAnswered(versionsIn(record), line.check, confirm)}
        />
        <span className="row">
          {receipt.outcome === 'accepted' && (
            <span className="muted small">
              {t('term.versionNumber', { version: receipt.version })}
            </span>
          )}
          <RecordBadge {...{ line, confirm }} />
        </span>
      </div>
      <Contributions contributions={[ownContribution(confirm)]} Photo={Photo} />
      <details className="muted small">
        <summary>{t('term.receiptNumber', { seq: receipt.seq })}</summary>
        <p>{t('rounds.received', { time: dateTime(receivedAtMs), version })}</p>
        <p>
          {t('term.request')} <span className="code">{receipt.requestId}</span>
        </p>
        <p>
          SHA-256 <span className="code">{receipt.sha256}</span>
        </p>
      </details>
    </li>
  );
}

export function AnswerDialog({
  line,
  record,
  onClose,
}: AnswerProps & { onClose(): void }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const { round } = record;
  const { check, section } = line;
  const history = useApi(getAnswerHistory, { params: { roundId: round.id, checkId: check.id } });
  // As it was when the correction began: an answer that arrives meanwhile is not overwritten.
  const [correcting, setCorrecting] = useState<Line>();
  return (
    <Dialog title={checkName(check)} onClose={onClose}>
      <p className="muted">
        {[section.title, whereOf(line), limitsOfLine(line, t)].filter(Boolean).join(' · ')}
      </p>
      {correcting && (
        <Correction line={correcting} round={round} onDone={() => setCorrecting(undefined)} />
      )}
      {mayAct && !correcting && (
        <Button icon={Pencil} onClick={() => setCorrecting(line)}>
          {t(isAnswered(line) ? 'rounds.correct' : 'rounds.giveAnswer')}
        </Button>
      )}
      <h3>{t('rounds.history')}</h3>
      <Listed query={history} empty={<p className="muted">{t('rounds.noHistory')}</p>}>
        {(items) => (
          <ol className="stack">
            {items.toReversed().map((item) => (
              <HistoryItem key={item.receipt.seq} {...{ line, record, ...item }} />
            ))}
          </ol>
        )}
      </Listed>
    </Dialog>
  );
}
