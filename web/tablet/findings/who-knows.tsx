import { Eye, Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { criticalIn, type Finding } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { Badge } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { wordOf } from './standing.ts';
import { UntoldNotice } from './untold-notice.tsx';
import { viewFindings } from './view.ts';

/** How far word of a finding has got: this tablet, the server, or a supervisor. */
export function WhoKnows({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const view = useSelected(viewFindings);
  const word = wordOf(finding, view);
  switch (word?.tag) {
    case 'untold':
      return <UntoldNotice untold={view.untold.get(finding.id)} critical={criticalIn(finding)} />;
    case 'sent':
      return (
        <p className="row" role="status">
          <Badge tone="info" icon={Send}>
            {t('findings.sent')}
          </Badge>
        </p>
      );
    case 'seen':
      return (
        <p className="row" role="status">
          <Badge icon={Eye}>{t('findings.seenBy', { name: word.stamp.by.name })}</Badge>
          {dateTime(trustedTimeMs(word.stamp))}
        </p>
      );
    default:
      return null;
  }
}
