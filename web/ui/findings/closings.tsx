import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Action, Repeat } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Notice } from '../notice.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';

function useWhoAndWhen(): (closed: Action) => { name: string; time: string } {
  const { dateTime } = useTimeText();
  return ({ stamp }) => ({ name: stamp.by.name, time: dateTime(trustedTimeMs(stamp)) });
}

/** Who closed a finding, when and why. */
export function ClosedNotice({ closed }: { closed: Action }): ReactNode {
  const t = useWords();
  return (
    <Notice>
      <strong>{t('findings.closedByAt', useWhoAndWhen()(closed))}</strong>
      <p className="typed">{closed.note}</p>
    </Notice>
  );
}

interface RepeatNoticeProps {
  repeats: Repeat | undefined;
  /** A tablet has its own control for a link, and may no longer carry the earlier finding. */
  link?: ReactNode;
}

/** That a fault has come back, and the fix that did not hold. */
export function RepeatNotice({ repeats, link }: RepeatNoticeProps): ReactNode {
  const t = useWords();
  const whoAndWhen = useWhoAndWhen();
  if (!repeats) return null;
  const { id, count, severity, closed } = repeats;
  return (
    <Notice tone="warn">
      <div className="stack tight">
        <strong>{t('findings.cameBack', { count })}</strong>
        <p>{t(`findings.lastTime.${severity}`, whoAndWhen(closed))}</p>
        <p className="typed">{closed.note}</p>
        {link ?? <Link href={`/findings/${id}`}>{t('findings.openEarlier')}</Link>}
      </div>
    </Notice>
  );
}
