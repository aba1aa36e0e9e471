import { type ReactNode, useLayoutEffect, useState } from 'react';
import { Router, useRouter } from 'wouter';
import { TimeZoneContext } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { SiteContext } from '../api.ts';
import { InboxRow } from './rows.tsx';
import type { SiteItem } from './use-inbox.ts';

/** Longer than a double tap, or a finger that is already on its way. */
const SETTLING_MS = 500;

/** True for a moment after the rows have moved, when a tap would land on one that nobody has read. */
function useSettling(order: string): boolean {
  const [settled, setSettled] = useState(order);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(order), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [order]);
  return settled !== order;
}

interface InboxListProps {
  items: SiteItem[];
  namesSites: boolean;
}

/** Each row is inside its own site, so its links, times and buttons are that site's. */
export function InboxList({ items, namesSites }: InboxListProps): ReactNode {
  const t = useWords();
  const isSettling = useSettling(items.map(({ item }) => item.key).join());
  const router = useRouter();
  return (
    <ol className={isSettling ? 'inbox settling' : 'inbox'} aria-label={t('inbox.title')}>
      {items.map(({ site, item }) => (
        <SiteContext key={item.key} value={site}>
          <TimeZoneContext value={site.timeZone}>
            {/* A router that is given its own hook starts from the root again. */}
            <Router hook={router.hook} base={`/console/sites/${site.id}`}>
              <InboxRow item={item} siteName={namesSites ? site.name : undefined} />
            </Router>
          </TimeZoneContext>
        </SiteContext>
      ))}
    </ol>
  );
}
