import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { skipReason } from '../../../shared/rounds/skips.ts';
import { authorName } from '../../../shared/sync/stamp.ts';
import { wallDate } from '../../../shared/time.ts';
import type { ListedRound } from '../../../shared/windows/listed.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWindowFacts, WindowBadge, windowName } from '../../ui/window-state.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { AttentionBadges, ExcusedCounts, ReviewBadge } from './round-badges.tsx';

function useFacts({ window, round }: ListedRound): string[] {
  const t = useWords();
  const factsOf = useWindowFacts();
  // Its gaps have a badge of their own.
  if (window) return factsOf({ ...window, assessment: undefined });
  if (round?.skipped && round.state === 'skipped')
    return [
      t('window.skippedBy', { name: round.skipped.by.name, reason: skipReason(round.skipped, t) }),
    ];
  return round ? [t('window.startedBy', { name: authorName(round.started) })] : [];
}

/** `children` is its checkbox, if it can be chosen. */
export function RoundRow({
  listed,
  children,
}: {
  listed: ListedRound;
  children: ReactNode;
}): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { linkTo } = useAddress();
  const { roundId, title, atMs, window, round } = listed;
  const date = wallDate(atMs, useSite().timeZone);
  return (
    <tr>
      <th scope="row">
        <div className="round-name">
          {children}
          <div>
            <Link href={round ? `/rounds/${roundId}` : linkTo({ date, window: roundId })}>
              {title}
            </Link>
            <div className="muted small">
              {dateTime(atMs)} ·{' '}
              {window ? (window.shift ?? windowName(window)) : t('calendar.unscheduled')}
            </div>
          </div>
        </div>
      </th>
      <td>
        <WindowBadge {...listed} />
        <div className="muted small">{useFacts(listed).join(' · ')}</div>
      </td>
      <td>
        {round && !round.unwalked && (
          <>
            {t('rounds.progress', { answered: round.answered, total: round.checkCount })}
            <ExcusedCounts counts={round} />
          </>
        )}
      </td>
      <td>
        {round && (
          <div className="marks">
            <AttentionBadges counts={round} />
          </div>
        )}
      </td>
      <td>{round && <ReviewBadge oversight={round.oversight} />}</td>
    </tr>
  );
}
