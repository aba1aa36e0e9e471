import { CloudOff, OctagonAlert, RefreshCw, Split } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { MINUTE_MS } from '../../../shared/time.ts';
import type { SyncResult } from '../../sync/auto-sync.ts';
import { Button } from '../../ui/button.tsx';
import { corrected } from '../../ui/clock.ts';
import { Badge } from '../../ui/notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useMirror, useRuntime, useSelected } from '../context.ts';
import { useAttention } from '../outbox/attention.ts';
import { useWorkOffline } from '../outbox/use-work-offline.ts';
import { useSignal } from '../signal.ts';

function Waiting({ delayed }: { delayed: boolean }): ReactNode {
  const t = useWords();
  const { span } = useTimeText();
  const nowMs = useNow();
  const { count, sinceMs } = waitingWork(useMirror());
  const { ownConflicts: conflicts, total } = useAttention();
  const ageMs = sinceMs === undefined ? 0 : nowMs - corrected(sinceMs);
  const [before, bold, after] =
    count > 0 && ageMs >= MINUTE_MS
      ? t('banner.waitingFor', { count, span: span(ageMs) }).split(/<\/?b>/)
      : ['', count > 0 ? t('banner.waiting', { count }) : t('banner.none')];
  return (
    <span className="banner-line">
      <span className={count > 0 ? 'cut-short' : 'cut-short no-news'}>
        {before}
        <strong>{bold}</strong>
        {after}
        {delayed && count > 0 && <span className="banner-advice"> · {t('banner.keepOpen')}</span>}
      </span>
      {total > conflicts.length && (
        <Badge tone="alarm" icon={OctagonAlert}>
          {t('banner.attention', { count: total })}
        </Badge>
      )}
      {total > 0 && total === conflicts.length && (
        <Badge tone="warn" icon={Split}>
          {t('count.conflicts', { count: total })}
        </Badge>
      )}
    </span>
  );
}

type Outcome = Exclude<SyncResult, 'not_enrolled'> | 'syncing';

function Contact({ outcome }: { outcome: Outcome | undefined }): ReactNode {
  const t = useWords();
  const { relative } = useTimeText();
  const nowMs = useNow();
  const atMs = useSelected((mirror) => mirror.link?.lastContact?.tabletTimeMs);
  const contact =
    atMs === undefined
      ? t('banner.noContact')
      : t('banner.contact', { when: relative(Math.min(corrected(atMs), nowMs), nowMs) });
  const blocked = outcome === 'refused' || outcome === 'storage';
  return (
    <span className="banner-line">
      <span role="status">
        {blocked ? (
          <Badge tone="alarm" icon={OctagonAlert}>
            {t(`banner.sync.${outcome}`)}
          </Badge>
        ) : (
          outcome && t(`banner.sync.${outcome}`)
        )}
      </span>
      <span className="cut-short muted">{contact}</span>
    </span>
  );
}

/** Its height never changes, so nothing below it shifts under the finger. */
export function Banner(): ReactNode {
  const t = useWords();
  const { mirror, sync, activity } = useRuntime();
  const { last } = useSignal(activity);
  const refused = useSelected((mirror) => mirror.link?.refused);
  const allSent = useSelected((mirror) => waitingWork(mirror).count === 0);
  /** What came of the operator's own last tap here. */
  const [asked, setAsked] = useState<Outcome>();
  const [held, hold] = useWorkOffline(() => setAsked('storage'));
  // What was said of a tap before the hold began or ended is no longer news.
  const [wasHeld, setWasHeld] = useState(held);
  if (held !== wasHeld) {
    setWasHeld(held);
    if (asked !== 'storage') setAsked(undefined);
  }

  function outcome(): Outcome | undefined {
    if (asked === 'syncing') return asked;
    if (refused) return 'refused';
    // Success is said only to someone who asked, and only for as long as it is true.
    const success = asked === 'sent' && allSent ? asked : undefined;
    if (held) return asked === 'sent' ? (success ?? 'held') : (asked ?? 'held');
    if (last === 'sent') return success;
    return last === 'unreachable' || last === 'stuck' || last === 'later' || last === 'storage'
      ? last
      : undefined;
  }

  async function syncNow(): Promise<void> {
    setAsked('syncing');
    const result = await sync.now();
    await mirror.settled();
    setAsked(result === 'not_enrolled' ? undefined : result);
  }

  return (
    <header className={held ? 'banner held' : 'banner'}>
      <Link href="/outbox" className="banner-news">
        <Waiting delayed={!held && last === 'unreachable'} />
        <Contact outcome={outcome()} />
      </Link>
      {held && (
        <Button icon={CloudOff} className="go-online" onClick={() => hold(false)}>
          <span>{t('banner.goOnline')}</span>
        </Button>
      )}
      <Button icon={RefreshCw} onClick={syncNow}>
        <span className="banner-label">{t('banner.syncNow')}</span>
      </Button>
    </header>
  );
}
