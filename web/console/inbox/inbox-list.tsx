import type { ReactNode } from 'react';
import { Router, useRouter } from 'wouter';
import { TimeZoneContext } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { SiteContext, useSite } from '../api.ts';
import { RowContext } from './line.tsx';
import { InboxRow } from './rows.tsx';
import type { SiteItem } from './use-inbox.ts';
import { useSteady } from './use-steady.ts';

interface InboxListProps {
  items: SiteItem[];
  namesSites: boolean;
}

/** Each row is inside its own site, so its links, times and buttons are that site's. */
export function InboxList({ items, namesSites }: InboxListProps): ReactNode {
  const t = useWords();
  const { rows, isSettling } = useSteady(items);
  const open = useSite();
  const router = useRouter();
  return (
    <ol className={isSettling ? 'inbox settling' : 'inbox'} aria-label={t('inbox.title')}>
      {rows.map(({ site, item, isGone }) => (
        <SiteContext key={item.key} value={site}>
          <TimeZoneContext value={site.timeZone}>
            {/* A router that is given its own hook starts from the root again. */}
            <Router hook={router.hook} base={`/console/sites/${site.id}`}>
              <RowContext
                value={{
                  siteName: namesSites ? site.name : undefined,
                  isElsewhere: site.id !== open.id,
                  isGone,
                }}
              >
                <InboxRow item={item} />
              </RowContext>
            </Router>
          </TimeZoneContext>
        </SiteContext>
      ))}
    </ol>
  );
}
