import { OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verdict } from '../../shared/checks/rules.ts';
import { Badge } from './notice.tsx';
import { useWords } from './words.ts';

export function CriticalBadge(): ReactNode {
  return (
    <Badge tone="critical" icon={OctagonAlert}>
      {useWords()('severity.level.critical')}
    </Badge>
  );
}

/** What is wrong with an answer, in one badge. Critical has a shape and a word of its own. */
export function AbnormalBadge({ abnormal, critical }: Verdict): ReactNode {
  const t = useWords();
  if (critical) return <CriticalBadge />;
  return (
    abnormal && (
      <Badge tone="alarm" icon={TriangleAlert}>
        {t(`abnormal.${abnormal}`)}
      </Badge>
    )
  );
}
