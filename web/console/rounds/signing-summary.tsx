import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { verdictOf } from '../../../shared/answers/answer.ts';
import { contributionsOf } from '../../../shared/answers/contributions.ts';
import { lackText } from '../../../shared/checklists/formulas/lack.ts';
import { recordedName } from '../../../shared/checklists/told-apart.ts';
import type { RoundRecord } from '../../../shared/rounds/api.ts';
import { type Line, linesOf, standsOut } from '../../../shared/rounds/lines.ts';
import { authorName, type Flag as StampFlag } from '../../../shared/sync/stamp.ts';
import { AbnormalBadge } from '../../ui/abnormal-badge.tsx';
import { useValueText } from '../../ui/answer-text.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { AttentionBadges, type Counts, countsOf, StateBadge } from './round-badges.tsx';

/** The others have a badge in `AttentionBadges`. */
const DOUBTS: StampFlag[] = ['clock', 'disabled_operator'];

/** The little of a record that its signer must see. */
export interface ToSign extends Pick<RoundRecord, 'round' | 'entries'> {
  counts: Counts;
  lines: Line[];
  doubts: StampFlag[];
}

export function toSign(record: RoundRecord): ToSign {
  const { round, oversight, entries, answers } = record;
  const lines = linesOf(record).flat();
  const flags = answers.flatMap(({ standing }) => standing.flatMap((each) => each.flags ?? []));
  return {
    round,
    entries,
    counts: countsOf(record, lines),
    lines: lines.filter((line) => standsOut(line, oversight)),
    doubts: DOUBTS.filter((flag) => flags.includes(flag)),
  };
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
      {contributionsOf([...standing, ...conflicts]).map(({ credit, note }) => {
        const text = [note, credit.reason].filter(Boolean).join(' · ');
        return text && <Said key={credit.requestId} name={authorName(credit)} text={text} />;
      })}
    </li>
  );
}

/** Every abnormal answer, conflict, note and comment of a round, and what is missing or in doubt. */
export function SigningSummary({ round, entries, counts, lines, doubts }: ToSign): ReactNode {
  const t = useWords();
  const remarks = entries.flatMap(({ kind, body, stamp }) => {
    const text = (kind === 'comment' && body.text) || (kind === 'sign' && body.note);
    return text ? [{ stamp, text }] : [];
  });
  if (round.skipped) remarks.push({ stamp: round.skipped, text: round.skipped.reason });
  return (
    <>
      <div className="marks">
        <StateBadge state={counts.state} />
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
      {remarks.map(({ stamp, text }) => (
        <Said key={stamp.requestId} name={authorName(stamp)} text={text} />
      ))}
    </>
  );
}
