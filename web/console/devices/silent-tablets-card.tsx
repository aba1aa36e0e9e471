import type { ReactNode } from 'react';
import { type Device, listDevices } from '../../../shared/devices/api.ts';
import { isSilent, SILENT_AFTER_MS } from '../../../shared/devices/silence.ts';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

export function SilentTabletsCard(): ReactNode {
  const t = useWords();
  const { relative, span } = useTimeText();
  const nowMs = useNow();
  const { data, error } = useApi(listDevices);

  function news({ lastHeardAtMs, unsent }: Device): string {
    if (lastHeardAtMs === null) return t('tablets.neverHeard');
    const heard = t('tablets.heard', { when: relative(lastHeardAtMs, nowMs) });
    return unsent > 0 ? `${heard} · ${t('tablets.hadUnsent', { count: unsent })}` : heard;
  }
  const items = data
    ?.filter((device) => isSilent(device, nowMs))
    .sort((a, b) => b.unsent - a.unsent || (a.lastHeardAtMs ?? 0) - (b.lastHeardAtMs ?? 0))
    .map((device) => ({
      key: device.id,
      href: '/tablets',
      label: device.name,
      detail: news(device),
    }));
  const quiet = t('tablets.noneSilent', { span: span(SILENT_AFTER_MS) });
  return (
    <AttentionCard title={t('tablets.silentTitle')} href="/tablets" {...{ quiet, items, error }} />
  );
}
