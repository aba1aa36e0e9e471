import { type ReactNode, useEffect } from 'react';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected, useSite } from '../context.ts';
import { useSignal } from '../signal.ts';
import { useFirstPullDone } from './use-first-pull.ts';

function FirstPull(): ReactNode {
  const t = useWords();
  const { last } = useSignal(useRuntime().activity);
  const stalled = last === 'unreachable' || last === 'held' || last === 'storage';
  return (
    <Notice tone={stalled ? 'warn' : 'info'}>
      {t(stalled ? 'notice.needsSignal' : 'notice.loading')}
    </Notice>
  );
}

function OtherProtocol(): ReactNode {
  const t = useWords();
  const { worker } = useRuntime();
  const protocol = useSelected((mirror) => mirror.link?.serverProtocol) ?? PROTOCOL;
  const outdated = protocol > PROTOCOL;
  useEffect(() => {
    if (outdated) worker.lookForUpdate();
  }, [outdated, worker]);
  if (protocol === PROTOCOL) return null;
  return <Notice tone="warn">{t(outdated ? 'notice.outdated' : 'notice.oldServer')}</Notice>;
}

/** News of the tablet itself. No round shows it, so an update is never offered in mid-round. */
export function TabletNotices(): ReactNode {
  const t = useWords();
  const { worker } = useRuntime();
  const refused = useSelected((mirror) => mirror.link?.refused);
  const awaited = useSelected((mirror) => mirror.link?.waitsFor?.[0]);
  const pulled = useFirstPullDone();
  const updateReady = useSignal(worker.updateReady);
  return (
    <>
      {refused && (
        <Notice tone="alarm">
          <div className="row">
            <p className="grow">{t('notice.refused')}</p>
            <LinkButton href="/enrol">{t('notice.enrolAgain')}</LinkButton>
          </div>
        </Notice>
      )}
      {!refused && awaited && (
        <Notice tone="warn">
          {t(awaited === 'tablet' ? 'notice.returning' : 'notice.waitsFor')}
        </Notice>
      )}
      {!refused && !awaited && !pulled && <FirstPull />}
      {!updateReady && <OtherProtocol />}
      {updateReady && (
        <Notice>
          <div className="row">
            <p className="grow">{t('notice.update')}</p>
            <Button onClick={worker.applyUpdate}>{t('notice.updateNow')}</Button>
          </div>
        </Notice>
      )}
    </>
  );
}

export function TabletName(): ReactNode {
  const name = useSelected((mirror) => mirror.link?.name);
  return <p className="muted">{[useSite()?.name, name].filter(Boolean).join(' · ')}</p>;
}
