import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Finding } from '../../../shared/findings/finding.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { useWordText } from '../../ui/findings/entry-text.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useRuntime } from '../context.ts';
import { markRepliesRead } from './read-replies.ts';

/** What has come back about a finding. To open its page is to read them. */
export function Replies({ finding }: { finding: Finding }): ReactNode {
  const t = useWords();
  const wordText = useWordText();
  const { dateTime } = useTimeText();
  const { store, mirror } = useRuntime();
  const { operatorId } = useAuthor();
  const markRead = useEffectEvent(() =>
    markRepliesRead(store, mirror.current(), operatorId, finding),
  );
  // Not what arrives later: the page may have been left open in a pocket.
  useEffect(() => void markRead(), []);

  const { keptOpen, lastWord } = finding;
  return (
    <>
      {keptOpen && (
        <Notice tone="warn">
          <strong>{t('findings.didCloseTooSoon')}</strong>
          <p className="typed">{wordText(keptOpen)}</p>
        </Notice>
      )}
      {lastWord && (
        <Notice>
          <strong>{t('inbox.reason.finding_answered')}</strong>
          {` · ${dateTime(trustedTimeMs(lastWord.stamp))}`}
          <p className="typed">{wordText(lastWord)}</p>
        </Notice>
      )}
    </>
  );
}
