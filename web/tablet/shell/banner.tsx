import { CloudOff, OctagonAlert, RefreshCw, Split } from 'lucide-react';
import { type ReactNode, startTransition, useOptimistic, useState } from 'react';
import { Link } from 'wouter';
import { MINUTE_MS } from '../../../shared/time.ts';
import { updateLocal } from '../../store/store.ts';
import type { SyncResult } from '../../sync/auto-sync.ts';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { Button } from '../../ui/button.tsx';
import { corrected } from '../../ui/clock.ts';
import { Tick } from '../../ui/field.tsx';
import { Badge } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useNow, useTimeText } from '../../ui/time.ts';
import { waitingWork } from '../../view/waiting.ts';
import { useMirror, useRuntime, useSelected } from '../context.ts';
import { useAttention } from '../outbox/attention.ts';
import { useSignal } from '../signal.ts';

const useStrings = defineStrings({
  en: {
    waiting: '{{count}} waiting',
    age: 'for {{span}}',
    keepOpen: 'keep the app open',
    none: 'Nothing waiting',
    conflicts_one: '{{count}} conflict',
    conflicts_other: '{{count}} conflicts',
    attention: '{{count}} to look at',
    contact: 'Last contact {{when}}',
    noContact: 'No contact yet',
    syncing: 'Syncing…',
    sent: 'Synced',
    held: 'On hold',
    unreachable: 'No connection',
    stuck: 'Not all sent',
    refused: 'Enrol again to send',
    storage: 'Storage is full or failing',
    workOffline: 'Work offline',
    syncNow: 'Sync now',
  },
  zh: {
    waiting: '{{count}} 条待发送',
    age: '已等{{span}}',
    keepOpen: '请保持应用打开',
    none: '没有待发送的记录',
    conflicts: '{{count}} 个冲突',
    attention: '{{count}} 项需处理',
    contact: '上次联络：{{when}}',
    noContact: '尚未联络服务器',
    syncing: '正在同步…',
    sent: '已同步',
    held: '已暂停发送',
    unreachable: '连不上服务器',
    stuck: '部分未发出',
    refused: '重新登记后才能发送',
    storage: '存储已满或出错',
    workOffline: '离线工作',
    syncNow: '立即同步',
  },
});

function Waiting({ delayed }: { delayed: boolean }): ReactNode {
  const t = useStrings();
  const { span } = useTimeText();
  const nowMs = useNow();
  const { count, sinceMs } = waitingWork(useMirror());
  const { conflicts, total } = useAttention();
  const ageMs = sinceMs === undefined ? 0 : nowMs - corrected(sinceMs);
  return (
    <span className="banner-line">
      <span className={count > 0 ? 'cut-short' : 'cut-short no-news'}>
        <strong>{count > 0 ? t('waiting', { count }) : t('none')}</strong>
        {ageMs >= MINUTE_MS && ` ${t('age', { span: span(ageMs) })}`}
        {delayed && count > 0 && <span className="banner-advice"> · {t('keepOpen')}</span>}
      </span>
      {total > conflicts.length && (
        <Badge tone="alarm" icon={OctagonAlert}>
          {t('attention', { count: total })}
        </Badge>
      )}
      {total > 0 && total === conflicts.length && (
        <Badge tone="warn" icon={Split}>
          {t('conflicts', { count: total })}
        </Badge>
      )}
    </span>
  );
}

type Outcome = Exclude<SyncResult, 'not_enrolled'> | 'syncing';

function Contact({ outcome }: { outcome: Outcome | undefined }): ReactNode {
  const t = useStrings();
  const { relative } = useTimeText();
  const nowMs = useNow();
  const atMs = useSelected((mirror) => mirror.link?.lastContact?.tabletTimeMs);
  const contact =
    atMs === undefined
      ? t('noContact')
      : t('contact', { when: relative(Math.min(corrected(atMs), nowMs), nowMs) });
  const blocked = outcome === 'refused' || outcome === 'storage';
  return (
    <span className="banner-line">
      <span role="status">
        {blocked ? (
          <Badge tone="alarm" icon={OctagonAlert}>
            {t(outcome)}
          </Badge>
        ) : (
          outcome && t(outcome)
        )}
      </span>
      <span className="cut-short muted">{contact}</span>
    </span>
  );
}

/** Its height never changes, so nothing below it shifts under the finger. */
export function Banner(): ReactNode {
  const t = useStrings();
  const { store, mirror, sync, activity } = useRuntime();
  const { last } = useSignal(activity);
  const refused = useSelected((mirror) => mirror.link?.refused);
  const allSent = useSelected((mirror) => waitingWork(mirror).count === 0);
  const [held, showHeld] = useOptimistic(useSelected((mirror) => !!mirror.local(WORK_OFFLINE)));
  /** What came of the operator's own last tap here. */
  const [asked, setAsked] = useState<Outcome>();

  function outcome(): Outcome | undefined {
    if (asked === 'syncing') return asked;
    if (refused) return 'refused';
    // Success is said only to someone who asked, and only for as long as it is true.
    const success = asked === 'sent' && allSent ? asked : undefined;
    if (held) return asked === 'sent' ? (success ?? 'held') : (asked ?? 'held');
    if (last === 'sent') return success;
    return last === 'unreachable' || last === 'stuck' || last === 'storage' ? last : undefined;
  }

  function hold(on: boolean): void {
    setAsked(undefined);
    startTransition(async () => {
      showHeld(on);
      // Off is a deletion, which a full disk still allows.
      await updateLocal(store, WORK_OFFLINE, () => on || undefined).then(mirror.settled, () =>
        setAsked('storage'),
      );
      sync.soon();
    });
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
      <Tick
        role="switch"
        label={
          <>
            <CloudOff aria-hidden />
            <span className="banner-label">{t('workOffline')}</span>
          </>
        }
        checked={held}
        onChange={(event) => hold(event.target.checked)}
      />
      <Button icon={RefreshCw} onClick={syncNow}>
        <span className="banner-label">{t('syncNow')}</span>
      </Button>
    </header>
  );
}
