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
import type { RoundSummary } from '../../../shared/rounds/api.ts';
import type { Assessment } from '../../../shared/rounds/assess.ts';
import { type Oversight, type ReviewState, reviewState } from '../../../shared/rounds/oversight.ts';
import { useGapStrings, useGapsText } from '../../ui/gaps.ts';
import { Badge, type Tone } from '../../ui/notice.tsx';
import { useRoundStrings } from './strings.ts';

export function StateBadge({ state }: Pick<Assessment, 'state'>): ReactNode {
  const t = useRoundStrings();
  const words = useGapStrings();
  if (state === 'finished') return <Badge icon={CircleCheck}>{t('finished')}</Badge>;
  if (state === 'skipped') return <Badge icon={SkipForward}>{t('skipped')}</Badge>;
  return (
    <Badge tone={state === 'incomplete' ? 'warn' : 'info'} icon={CircleDashed}>
      {state === 'incomplete' ? words('incomplete') : t('inProgress')}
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
  return <Badge {...REVIEW_LOOKS[state]}>{useRoundStrings()(state)}</Badge>;
}

export type Counts = Assessment & Pick<RoundSummary, 'conflicts' | 'oversight'>;

export function AttentionBadges({ counts }: { counts: Counts }): ReactNode {
  const t = useRoundStrings();
  const { abnormal, conflicts, state, unanswered, oversight } = counts;
  return (
    <>
      {abnormal > 0 && (
        <Badge tone="alarm" icon={TriangleAlert}>
          {t('abnormal', { total: abnormal })}
        </Badge>
      )}
      {conflicts > 0 && (
        <Badge tone="warn" icon={Split}>
          {t('conflicts', { count: conflicts })}
        </Badge>
      )}
      {state === 'incomplete' && (
        <Badge tone="warn" icon={CircleSlash}>
          {t('gaps', { total: unanswered })}
        </Badge>
      )}
      {oversight.unvouched.length > 0 && (
        <Badge tone="warn" icon={ShieldQuestion}>
          {t('unverified')}
        </Badge>
      )}
    </>
  );
}
