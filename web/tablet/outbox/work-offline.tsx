import { type ReactNode, useId, useState } from 'react';
import { Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useWorkOffline } from './use-work-offline.ts';

/** Turned on only here, where a stray glove does not reach it. The banner shows it and ends it. */
export function WorkOffline(): ReactNode {
  const t = useWords();
  const hintId = useId();
  const [refused, setRefused] = useState(false);
  const [held, hold] = useWorkOffline(() => setRefused(true));
  return (
    <div className="card stack tight work-offline">
      <Tick
        role="switch"
        label={t('outbox.workOffline')}
        aria-describedby={hintId}
        checked={held}
        onChange={({ target }) => {
          setRefused(false);
          hold(target.checked);
        }}
      />
      <p id={hintId} className="muted">
        {t('outbox.workOfflineHint')}
      </p>
      {refused && <Notice tone="alarm">{t('banner.sync.storage')}</Notice>}
    </div>
  );
}
