import type { ReactNode } from 'react';
import { listPressingWindows, PRESSING_DAYS } from '../../../shared/windows/api.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

export function PressingRoundsCard(): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  const { dateTime } = useTimeText();
  const factsOf = useWindowFacts();
  const { data, error } = useApi(listPressingWindows);
  const items = data?.map((window) => {
    const { round, roundId, opensAtMs, title } = window;
    // Swedish writes dates as ISO 8601 does, which spares the overview a time zone library.
    const date = new Date(opensAtMs).toLocaleDateString('sv', { timeZone });
    return {
      key: roundId,
      href: round ? `/rounds/${roundId}` : `/calendar?date=${date}&window=${roundId}`,
      label: title,
      detail: [dateTime(opensAtMs), windowName(window), ...factsOf(window)].join(' · '),
      badges: <WindowBadge {...window} />,
    };
  });
  return (
    <AttentionCard
      title={t('calendar.pressing')}
      href="/calendar"
      quiet={t('calendar.allOnTime', { days: PRESSING_DAYS })}
      {...{ items, error }}
    />
  );
}
