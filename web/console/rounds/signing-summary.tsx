import { Flag } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { verdictOf } from '../../../shared/answers/answer.ts';
import { lackText } from '../../../shared/checklists/formulas/lack.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import { additionsTo, seeing, type ToSign, toSign } from '../../../shared/inbox/sign-off.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { type Line, linesOf } from '../../../shared/rounds/lines.ts';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import type { WindowState } from '../../../shared/windows/window.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { WindowBadge } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { Photo } from '../photos/photo.tsx';
import { AttentionBadges, type Counts, countsOf, StateBadge } from './round-badges.tsx';
import { refOf } from './round-ref.ts';

export interface Shown extends ToSign {
  counts: Counts;
}

export function shownOf(record: RoundRecord, state?: WindowState): Shown {
  return { ...toSign(record, state), counts: countsOf(record, linesOf(record).flat()) };
}

/** The sign-off, and that its signer has seen what `SigningSummary` showed. */
export function signingOff(shown: Shown, note: string): Intent[] {
  const body = { round: refOf(shown.round), throughSeq: shown.oversight.changedSeq };
  return [{ kind: 'review', body: { ...body, note: note || undefined } }, ...seeing(shown)];
}

function Said({ name, text }: { name: string; text: string }): ReactNode {
  return <p className="typed small">{useWords()('common.labelled', { label: name, text })}</p>;
}

function NotableLine({ line }: { line: Line }): ReactNode {
  const t = useWords();
  const valueText = useValueText();
  const { standing = [], conflicts = [] } = line.answer ?? {};
  const lack = line.worked?.lack;
  const given = [...standing.slice(-1), ...conflicts].map(({ value, decimals }) =>
    valueText(value, line.check, decimals),
  );
  return (
    <li>
      <div className="marks">
        {line.section.title} · {recordedName(line)}
        <strong>{lack ? lackText(lack, t) : given.join(' ≠ ')}</strong>
        <AbnormalBadge {...verdictOf(standing)} />
      </div>
      {additionsTo(line).map(({ credit, note, photos }) => {
        const text = [note, credit.reason].filter(Boolean).join(' · ');
        return (
          <Fragment key={credit.requestId}>
            {text && <Said name={authorName(credit)} text={text} />}
            <div className="row">
              {photos.map((sha256, index) => (
                <Photo key={sha256} sha256={sha256} number={index + 1} />
              ))}
            </div>
          </Fragment>
        );
      })}
    </li>
  );
}

/** Every abnormal answer, conflict, note and comment of a round, and what is missing or in doubt. */
export function SigningSummary({ state, counts, lines, remarks, doubts }: Shown): ReactNode {
  const t = useWords();
  return (
    <>
      <div className="marks">
        <StateBadge state={counts.state} />
        {(state === 'late' || state === 'incomplete') && state !== counts.state && (
          <WindowBadge state={state} />
        )}
        <span className="muted small">
          {t('count.answered', { answered: counts.answered, total: counts.checkCount })}
        </span>
        <AttentionBadges counts={counts} />
        {doubts.map((flag) => (
          <Badge key={flag} tone="warn" icon={Flag}>
            {t(`flag.${flag}`)}
          </Badge>
        ))}
      </div>
      {lines.length > 0 && (
        <ul className="stack tight">
          {lines.map((line) => (
            <NotableLine key={line.check.id} line={line} />
          ))}
        </ul>
      )}
      {remarks.map(({ kind, body, stamp }) => {
        const [key, name] = [stamp.requestId, authorName(stamp)];
        if (kind === 'skip')
          return (
            <p key={key} className="typed small">
              {t('window.skippedBy', { name, reason: skipReason(body, t) })}
            </p>
          );
        const text = (kind === 'comment' && body.text) || (kind === 'sign' && body.note);
        return text && <Said key={key} {...{ name, text }} />;
      })}
    </>
  );
}
