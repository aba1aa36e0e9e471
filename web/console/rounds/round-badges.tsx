import {
  BadgeCheck,
  CircleCheck,
  CircleDashed,
  CircleSlash,
  FilePen,
  type LucideIcon,
  ShieldQuestion,
  SkipForward,
  Split,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { RoundRecord, RoundSummary } from '../../../shared/rounds/api.ts';
import type { Assessment } from '../../../shared/rounds/assess.ts';
import { assessRecord, inConflict, type Line } from '../../../shared/rounds/lines.ts';
import { type Oversight, type ReviewState, reviewState } from '../../../shared/rounds/oversight.ts';
import { useGapsText } from '../../ui/gaps.ts';
import { Badge, type Tone } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

export function StateBadge({ state }: Pick<Assessment, 'state'>): ReactNode {
  const t = useWords();
  if (state === 'finished') return <Badge icon={CircleCheck}>{t('round.state.finished')}</Badge>;
  if (state === 'skipped') return <Badge icon={SkipForward}>{t('round.state.skipped')}</Badge>;
  return (
    <Badge tone={state === 'incomplete' ? 'warn' : 'info'} icon={CircleDashed}>
      {state === 'incomplete' ? t('round.state.incomplete') : t('round.state.unfinished')}
    </Badge>
  );
}

/** The checks that have no answer and need none. */
export function ExcusedCounts({ counts }: { counts: Assessment }): ReactNode {
  const text = useGapsText()({ ...counts, unanswered: 0 });
  return text && <div className="muted small">{text}</div>;
}

const REVIEW_LOOKS: Record<ReviewState, { icon: LucideIcon; tone?: Tone }> = {
  unreviewed: { icon: CircleDashed },
  signed_off: { icon: BadgeCheck },
  amended: { icon: FilePen, tone: 'warn' },
};

export function ReviewBadge({ oversight }: { oversight: Oversight }): ReactNode {
  const state = reviewState(oversight);
  return <Badge {...REVIEW_LOOKS[state]}>{useWords()(`rounds.review.${state}`)}</Badge>;
}

export type Counts = Assessment &
  Pick<RoundSummary, 'conflicts' | 'oversight'> &
  Partial<Pick<RoundSummary, 'started'>>;

export function countsOf(record: RoundRecord, lines: Line[]): Counts {
  const { oversight, round } = record;
  const conflicts = lines.filter(inConflict).length;
  return { ...assessRecord(record).assessment, conflicts, oversight, started: round.started };
}

export function AttentionBadges({ counts }: { counts: Counts }): ReactNode {
  const t = useWords();
  const { abnormal, conflicts, state, unanswered, oversight } = counts;
  return (
    <>
      {abnormal > 0 && (
        <Badge tone="alarm" icon={TriangleAlert}>
          {t('count.abnormal', { count: abnormal })}
        </Badge>
      )}
      {conflicts > 0 && (
        <Badge tone="warn" icon={Split}>
          {t('count.conflicts', { count: conflicts })}
        </Badge>
      )}
      {state === 'incomplete' && (
        <Badge tone="warn" icon={CircleSlash}>
          {t('gap.count.unanswered', { total: unanswered })}
        </Badge>
      )}
      {counts.started?.flags?.includes('unproved') && (
        <Badge tone="warn" icon={ShieldQuestion}>
          {t('flag.unproved')}
        </Badge>
      )}
      {oversight.unvouched.length > 0 && (
        <Badge tone="warn" icon={ShieldQuestion}>
          {t('rounds.unverified')}
        </Badge>
      )}
    </>
  );
}
