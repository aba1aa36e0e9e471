import type { ReactNode } from 'react';
import { wallDate } from '../../../shared/time.ts';
import type { WindowView } from '../../../shared/windows/window.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useSite } from '../api.ts';

interface WindowItem {
  key: string;
  href: string;
  label: string;
  detail: string;
  badges: ReactNode;
}

/** Gives a window as a line of a list, which leads to its round or to what can be done about it. */
export function useWindowItem(): (window: WindowView) => WindowItem {
  const { timeZone } = useSite();
  const { dateTime } = useTimeText();
  const factsOf = useWindowFacts();
  return (window) => {
    const { round, roundId, opensAtMs, title } = window;
    const date = wallDate(opensAtMs, timeZone);
    return {
      key: roundId,
      href: round ? `/rounds/${roundId}` : `/rounds?date=${date}&window=${roundId}`,
      label: title,
      detail: [dateTime(opensAtMs), windowName(window), ...factsOf(window)].join(' · '),
      badges: <WindowBadge {...window} />,
    };
  };
}
