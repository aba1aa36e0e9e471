import {
  BellOff,
  Check,
  CircleMinus,
  MessageSquare,
  OctagonAlert,
  PencilLine,
  Repeat,
  RotateCcw,
  Sparkle,
  TrendingUp,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type Finding,
  type Severity,
  type Urgency,
  urgencyOf,
} from '../../../shared/findings/finding.ts';
import { CriticalBadge } from '../abnormal-badge.tsx';
import { Badge } from '../notice.tsx';
import { useWords } from '../words.ts';

const SEVERITY_LOOKS = {
  low: { tone: 'quiet', icon: CircleMinus },
  medium: { tone: 'warn', icon: TriangleAlert },
  high: { tone: 'alarm', icon: OctagonAlert },
} as const;

const ATTENTION_LOOKS = {
  new: { tone: 'info', icon: Sparkle },
  worsened: { tone: 'alarm', icon: TrendingUp },
  commented: { tone: 'info', icon: MessageSquare },
} as const;

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  const t = useWords();
  return <Badge {...SEVERITY_LOOKS[severity]}>{t(`severity.named.${severity}`)}</Badge>;
}

export function UntoldBadge(): ReactNode {
  return (
    <Badge tone="warn" icon={BellOff}>
      {useWords()('findings.untold')}
    </Badge>
  );
}

function CorrectedBadge(): ReactNode {
  return <Badge icon={PencilLine}>{useWords()('findings.corrected')}</Badge>;
}

export function RepeatBadge(): ReactNode {
  return <Badge icon={Repeat}>{useWords()('findings.repeat')}</Badge>;
}

export function FindingBadges({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const { closed, attention, repeats, corrected, keptOpen } = finding;
  return (
    <>
      {!closed || attention ? (
        <UrgencyBadges {...urgencyOf(finding)} />
      ) : (
        corrected && <CorrectedBadge />
      )}
      {repeats && <RepeatBadge />}
      {keptOpen && (
        <Badge tone="warn" icon={RotateCcw}>
          {t('findings.keptOpen')}
        </Badge>
      )}
      {closed && <Badge icon={Check}>{t('findings.tag.closed')}</Badge>}
    </>
  );
}

export function UrgencyBadges({ critical, severity, attention, corrected }: Urgency): ReactNode {
  const t = useWords();
  return (
    <>
      {critical && <CriticalBadge />}
      <SeverityBadge severity={severity} />
      {attention && (
        <Badge {...ATTENTION_LOOKS[attention]}>{t(`findings.attention.${attention}`)}</Badge>
      )}
      {corrected && <CorrectedBadge />}
    </>
  );
}
