import { CircleSlash, FilePen, Wrench } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { limitsOfLine } from '../../../shared/calculations/line-text.ts';
import { checkName, type Section } from '../../../shared/checklists/checklist.ts';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { criticalTextAt, equationAt } from '../../../shared/checklists/formulas/text.ts';
import { whereOf } from '../../../shared/checklists/told-apart.ts';
import { perDayLimitsText } from '../../../shared/readings/use-text.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { changedAfter, inConflict, isAnswered, type Line } from '../../../shared/rounds/lines.ts';
import { Badge } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { Table } from '../shell/table.tsx';
import { ChangedFrom } from './changed-from.tsx';
import { ConfirmDetails, ConfirmValue, worstOf } from './confirm-view.tsx';
import { EntryList } from './entries.tsx';
import { LackWord } from './worked-view.tsx';

function NoAnswer({ line, finished }: { line: Line; finished: boolean }): ReactNode {
  const t = useWords();
  const unanswered = t('answer.unanswered');
  const { excuse, checklistVersion } = line;
  if (line.worked?.lack) return <LackWord lack={line.worked.lack} />;
  if (typeof excuse === 'string')
    return (
      <span className="muted">
        {excuse === 'does_not_apply'
          ? t('gap.does_not_apply')
          : t('rounds.onlyInVersion', { version: checklistVersion })}
      </span>
    );
  if (excuse) {
    return (
      <>
        <Badge icon={Wrench}>{t('rounds.outOfService')}</Badge>
        <div className="muted small">
          {excuse.reason} · {excuse.byName}
        </div>
      </>
    );
  }
  if (finished)
    return (
      <Badge tone="warn" icon={CircleSlash}>
        {unanswered}
      </Badge>
    );
  return <span className="muted">{unanswered}</span>;
}

interface CheckRowProps extends Line, Pick<RoundRecord, 'checklists'> {
  finished: boolean;
  signedThroughSeq: number | undefined;
  onOpen(checkId: string): void;
}

// A refresh keeps the identity of what has not changed, so only changed rows are drawn again.
const CheckRow = memo(function CheckRow(props: CheckRowProps): ReactNode {
  const { finished, signedThroughSeq, checklists, onOpen, ...line } = props;
  const t = useWords();
  const { check, answer } = line;
  const standing = answer?.standing ?? [];
  const shown = worstOf(standing);
  return (
    <tr>
      <th scope="row">
        <button
          type="button"
          className="check-link"
          aria-haspopup="dialog"
          onClick={() => onOpen(check.id)}
        >
          {checkName(check)}
        </button>
        {isCalculated(check) && (
          <div className="muted small">{equationAt(line.worked ?? line)}</div>
        )}
        {whereOf(line) && <div className="muted small">{whereOf(line)}</div>}
      </th>
      <td>
        {shown && isAnswered(line) ? (
          <ConfirmValue confirm={shown} check={check} />
        ) : (
          <NoAnswer {...{ line, finished }} />
        )}
        <div className="marks">
          {answer && answer.replaced.length > 0 && (
            <ChangedFrom {...{ answer, check, checklists }} />
          )}
          {inConflict(line) && <SyncBadge state="conflict" />}
          {changedAfter(line, signedThroughSeq) && (
            <Badge tone="warn" icon={FilePen}>
              {t('rounds.review.amended')}
            </Badge>
          )}
        </div>
      </td>
      <td className="muted">
        {limitsOfLine(line, t)}
        {[criticalTextAt(line.worked ?? line, t), perDayLimitsText(check, t)].map(
          (text) =>
            text && (
              <div key={text} className="small">
                {text}
              </div>
            ),
        )}
      </td>
      <td>
        <ConfirmDetails confirms={standing} />
      </td>
    </tr>
  );
});

interface RoundSectionProps {
  section: Section;
  lines: Line[];
  record: RoundRecord;
  onOpen(checkId: string): void;
}

/** A section that has no lines to show still appears if someone has commented on it. */
export function RoundSection({ section, lines, record, onOpen }: RoundSectionProps): ReactNode {
  const entries = record.entries.filter(
    ({ body }) => 'sectionId' in body && body.sectionId === section.id,
  );
  if (lines.length === 0 && !entries.some(({ kind }) => kind === 'comment')) return null;
  return (
    <section className="stack round-section">
      <h2>
        <Link href={`/equipment/${section.id}`}>{section.title}</Link>
      </h2>
      <EntryList entries={entries} />
      {lines.length > 0 && (
        <Table columns={['term.check', 'term.answer', 'rounds.limits', 'rounds.whoWhen']}>
          {lines.map((line) => (
            <CheckRow
              key={line.check.id}
              {...line}
              checklists={record.checklists}
              finished={record.round.finished !== undefined}
              signedThroughSeq={record.oversight.review?.throughSeq}
              onOpen={onOpen}
            />
          ))}
        </Table>
      )}
    </section>
  );
}
