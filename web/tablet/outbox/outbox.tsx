import { useWords } from '../../ui/words.ts';
import './outbox.css';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { answerKey } from '../../../shared/answers/answer.ts';
import type { PhotoState } from '../../store/database.ts';
import { readSetAside } from '../../store/outbox.ts';
import { readOutboxFile } from '../../store/outbox-file.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { waitingWork } from '../../view/waiting.ts';
import { useMirror, useRuntime } from '../context.ts';
import { useTapGuard } from '../rounds/use-tap-guard.ts';
import { keep } from '../session/kept.ts';
import { KeepOpen } from '../shell/keep-open.tsx';
import { LongList } from '../shell/long-list.tsx';
import { Page } from '../shell/page.tsx';
import { TabletName, TabletNotices } from '../shell/tablet-notices.tsx';
import { useSignal } from '../signal.ts';
import { isStuck, NOTED, useAttention } from './attention.ts';
import { ConflictLine } from './conflict-line.tsx';
import { type Line, linesOf } from './lines.ts';
import { PhotoLine, RequestLine } from './request-line.tsx';
import { SaveAll } from './save-all.tsx';
import { SaveFile } from './save-file.tsx';
import { Settled } from './settled.tsx';
import { WorkOffline } from './work-offline.tsx';

function drawLine(item: Line | PhotoState): ReactNode {
  return 'key' in item ? (
    <RequestLine key={item.key} line={item} />
  ) : (
    <PhotoLine key={item.sha256} photo={item} />
  );
}

/** What needs a person comes first, then what needs only signal, then what is done. */
export default function Outbox(): ReactNode {
  const t = useWords();
  const { store, evictable } = useRuntime();
  const mayBeEvicted = useSignal(evictable);
  const mirror = useMirror();
  const { conflicts, rejected, toNote, unnoted } = useAttention();
  const { requests, photos, count, elsewhere } = waitingWork(mirror);
  const tapGuard = useTapGuard();
  if (!mirror.link) return null;

  const { deviceId, name, siteId } = mirror.link;
  const fileOf = (siteId: string) => () => readOutboxFile(store, siteId, { id: deviceId, name });
  const newestFirst = requests.toReversed();
  return (
    <Page title={t('outbox.title')} back="/">
      {/* First, since all that follows comes and goes as work is sent. */}
      <WorkOffline />
      <TabletNotices />
      <KeepOpen />
      {conflicts.length > 0 && (
        // A settled conflict leaves the list, and the next one slides under the finger.
        <div {...tapGuard}>
          <LongList title={t('conflicts.title')} items={conflicts}>
            {(answer) => (
              <ConflictLine key={answerKey(answer.roundId, answer.checkId)} answer={answer} />
            )}
          </LongList>
        </div>
      )}
      <LongList
        title={t('syncState.rejected')}
        note={t('outbox.rejectedNote')}
        items={linesOf(rejected.toReversed())}
      >
        {drawLine}
      </LongList>
      <LongList
        title={t('outbox.stuck')}
        note={t('outbox.stuckNote')}
        items={[...linesOf(newestFirst.filter(isStuck)), ...photos.filter(isStuck)]}
      >
        {drawLine}
      </LongList>
      {mirror.unreadable > 0 && (
        <Notice tone="alarm">
          <div className="stack">
            <p>{t('outbox.unreadable', { count: mirror.unreadable })}</p>
            <SaveFile
              label={t('outbox.saveDamaged')}
              kind="damaged"
              read={() => readSetAside(store)}
            />
          </div>
        </Notice>
      )}
      {[...elsewhere].map(([otherSiteId, count]) => (
        <Notice key={otherSiteId} tone="warn">
          <div className="stack">
            <p>{t('outbox.elsewhere', { count })}</p>
            <SaveFile
              label={t('outbox.saveElsewhere')}
              kind="other site"
              read={fileOf(otherSiteId)}
            />
          </div>
        </Notice>
      ))}
      {unnoted > 0 && (
        <Button icon={Check} onClick={() => keep(store, NOTED, toNote)}>
          {t('outbox.seen')}
        </Button>
      )}

      {count === 0 && <p>{t('outbox.nothingWaiting')}</p>}
      <LongList
        title={t('outbox.waiting')}
        items={linesOf(newestFirst.filter((entry) => !isStuck(entry)))}
      >
        {drawLine}
      </LongList>
      <LongList title={t('outbox.photos')} items={photos.filter((photo) => !isStuck(photo))}>
        {drawLine}
      </LongList>
      {count > 0 && (
        <div className="stack">
          <SaveFile label={t('outbox.saveUnsent')} kind="outbox" read={fileOf(siteId)} />
          <p className="muted">{t('outbox.saveHint')}</p>
        </div>
      )}
      {mayBeEvicted && <Notice>{t('outbox.evictable')}</Notice>}

      <Settled />
      <SaveAll link={mirror.link} />
      <div className="row spread">
        <TabletName />
        <LinkButton href="/enrol">{t('enrol.titleAgain')}</LinkButton>
      </div>
    </Page>
  );
}
