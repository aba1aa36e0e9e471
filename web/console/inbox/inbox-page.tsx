import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { REASONS } from '../../../shared/inbox/need.ts';
import { Button } from '../../ui/button.tsx';
import { useErrorText } from '../../ui/error-text.ts';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { CopyAdvice } from '../storage/notices.tsx';
import { ComingRounds } from '../windows/coming-rounds.tsx';
import { FirstSteps } from './first-steps.tsx';
import { InboxList } from './inbox-list.tsx';
import { SeeAll } from './see.tsx';
import { INBOX_STEP, type Inboxes, useInboxes, useInboxSites } from './use-inbox.ts';
import './inbox.css';

/** Every reason with its count, so that the whole inbox is known from the top of the page. */
function Reasons({ counts, total }: Inboxes): ReactNode {
  const t = useWords();
  const { query, linkTo } = useAddress();
  const chosen = query.get('reason') ?? '';
  const chip = (reason: string, label: string, count: number, urgency = ''): ReactNode => (
    <Link
      key={reason}
      href={linkTo({ reason })}
      className={`inbox-reason ${urgency}`}
      aria-current={reason === chosen ? 'true' : undefined}
    >
      {label} <strong>{count}</strong>
    </Link>
  );
  if (counts.length < 2 && !chosen) return null;
  return (
    <nav className="inbox-reasons" aria-label={t('inbox.byReason')}>
      {chip('', t('inbox.all'), total)}
      {counts.map((each) =>
        chip(each.reason, t(`inbox.reason.${each.reason}`), each.count, each.urgency),
      )}
    </nav>
  );
}

export function InboxPage(): ReactNode {
  const t = useWords();
  const errorText = useErrorText();
  const { query, linkTo } = useAddress();
  const [open, all] = [useSite(), useInboxSites()];
  const sites = query.get('sites') === 'this' ? [open] : all;
  const reason = REASONS.find((each) => each === query.get('reason'));
  const [count, setCount] = useState(INBOX_STEP);
  const inbox = useInboxes(sites, count, reason);
  const { items, counts, total, failures, isWhole } = inbox;
  const matching = reason ? (counts.find((each) => each.reason === reason)?.count ?? 0) : total;
  const lead =
    sites.length > 1 ? (
      <>
        {t('inbox.allSites', { count: sites.length })} ·{' '}
        <Link href={linkTo({ sites: 'this' })}>{t('inbox.onlySite', { name: open.name })}</Link>
      </>
    ) : (
      <>
        {open.name}
        {all.length > 1 && ' · '}
        {all.length > 1 && <Link href={linkTo({ sites: '' })}>{t('inbox.showAllSites')}</Link>}
      </>
    );
  return (
    <>
      <Heading title={t('inbox.title')} lead={lead} />
      {failures.map(({ site, error }) => (
        <Notice key={site.id} tone="alarm">
          {t('inbox.unread', { name: site.name })} {errorText(error)}
        </Notice>
      ))}
      <FirstSteps />
      <Reasons {...inbox} />
      {items && items.length > 0 && (
        <InboxList key={query.toString()} items={items} namesSites={sites.length > 1} />
      )}
      {!isWhole && failures.length === 0 && (
        <output className="muted">{t('common.loading')}</output>
      )}
      {isWhole && failures.length === 0 && matching === 0 && (
        <Empty title={t(total > 0 ? 'inbox.noneOfThese' : 'inbox.empty')}>
          {total === 0 && <Link href="/findings">{t('inbox.openFindings')}</Link>}
        </Empty>
      )}
      <div className="row">
        {items && matching > count && (
          <Button onClick={() => setCount(count + INBOX_STEP)}>
            {t('inbox.more', { count: matching - count })}
          </Button>
        )}
        {items && <SeeAll items={items} />}
        <Link href="/audit?kind=inbox">{t('inbox.history')}</Link>
      </div>
      <ComingRounds />
      <CopyAdvice />
    </>
  );
}
