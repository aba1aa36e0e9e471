import { type ReactNode, useState } from 'react';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useSelected } from '../context.ts';

/**
 * An iPad never wakes a closed app to send, and Android only on a network with internet. This shows
 * on a screen that opens with work waiting, and keeps its size when that has gone, so nothing moves.
 */
export function KeepOpen(): ReactNode {
  const t = useWords();
  const waits = useSelected((mirror) => waitingWork(mirror).count > 0);
  const maySend = useSelected((mirror) => !mirror.link?.refused && !mirror.local(WORK_OFFLINE));
  const [shown] = useState(waits && maySend);
  if (!shown) return null;
  return (
    <div className="keep-open">
      <Notice>
        <p aria-hidden={!waits}>{t('keepOpen.untilSent')}</p>
        <p aria-hidden={waits}>{t('keepOpen.gone')}</p>
      </Notice>
    </div>
  );
}
