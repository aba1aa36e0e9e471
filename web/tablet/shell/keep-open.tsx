import { type ReactNode, useState } from 'react';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useSelected } from '../context.ts';

const useStrings = defineStrings({
  en: {
    keepOpen: 'Keep ShiftCheck open until your work has gone. A closed app may not send it.',
    gone: 'All your work has gone to the server. You can close ShiftCheck.',
  },
  zh: {
    keepOpen: '记录发送完之前，请保持 ShiftCheck 打开。应用关闭后可能无法发送。',
    gone: '记录已全部送达服务器，可以关闭 ShiftCheck。',
  },
});

/**
 * An iPad never wakes a closed app to send, and Android only on a network with internet. This shows
 * on a screen that opens with work waiting, and keeps its size when that has gone, so nothing moves.
 */
export function KeepOpen(): ReactNode {
  const t = useStrings();
  const waits = useSelected((mirror) => waitingWork(mirror).count > 0);
  const maySend = useSelected((mirror) => !mirror.link?.refused && !mirror.local(WORK_OFFLINE));
  const [shown] = useState(waits && maySend);
  if (!shown) return null;
  return (
    <div className="keep-open">
      <Notice>
        <p aria-hidden={!waits}>{t('keepOpen')}</p>
        <p aria-hidden={waits}>{t('gone')}</p>
      </Notice>
    </div>
  );
}
