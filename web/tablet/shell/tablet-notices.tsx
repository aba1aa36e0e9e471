import { type ReactNode, useEffect } from 'react';
import { PROTOCOL } from '../../../shared/protocol/protocol.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useRuntime, useSelected, useSite } from '../context.ts';
import { useSignal } from '../signal.ts';
import { useFirstPullDone } from './use-first-pull.ts';

const useStrings = defineStrings({
  en: {
    refused:
      'The server no longer knows this tablet: it was revoked, or the server was restored. You can go on working. Everything is kept, and is sent once the tablet is enrolled again.',
    enrolAgain: 'Enrol again',
    loading: "Getting this site's operators and checklists…",
    needsSignal:
      "This tablet does not have all of its site's operators and checklists yet. Find signal, then tap Sync now.",
    update: 'A new version of ShiftCheck is ready. Updating keeps all work on this tablet.',
    updateNow: 'Update now',
    outdated:
      'This tablet needs updating. Your work is still sent, but some news cannot be shown. Keep ShiftCheck open where there is signal.',
    oldServer:
      'The server needs updating. Work that it cannot take yet waits on this tablet. Tell a supervisor.',
  },
  zh: {
    refused:
      '服务器已不认识这台平板：它已被吊销，或服务器已从备份恢复。您可以继续工作，所有记录都会保留，重新登记后即会发送。',
    enrolAgain: '重新登记',
    loading: '正在获取本站点的巡检员和检查表…',
    needsSignal: '这台平板尚未获取本站点的全部巡检员和检查表。请到有信号处点“立即同步”。',
    update: 'ShiftCheck 有新版本。更新不会影响这台平板上的记录。',
    updateNow: '立即更新',
    outdated:
      '这台平板需要更新。您的记录仍会发送，但部分新内容无法显示。请在有信号处保持 ShiftCheck 打开。',
    oldServer: '服务器需要更新。它暂时无法接收的记录会留在这台平板上。请告知主管。',
  },
});

function FirstPull(): ReactNode {
  const t = useStrings();
  const { last } = useSignal(useRuntime().activity);
  const stalled = last === 'unreachable' || last === 'held' || last === 'storage';
  return <Notice tone={stalled ? 'warn' : 'info'}>{t(stalled ? 'needsSignal' : 'loading')}</Notice>;
}

function OtherProtocol(): ReactNode {
  const t = useStrings();
  const { worker } = useRuntime();
  const protocol = useSelected((mirror) => mirror.link?.serverProtocol) ?? PROTOCOL;
  const outdated = protocol > PROTOCOL;
  useEffect(() => {
    if (outdated) worker.lookForUpdate();
  }, [outdated, worker]);
  if (protocol === PROTOCOL) return null;
  return <Notice tone="warn">{t(outdated ? 'outdated' : 'oldServer')}</Notice>;
}

/** News of the tablet itself. No round shows it, so an update is never offered in mid-round. */
export function TabletNotices(): ReactNode {
  const t = useStrings();
  const { worker } = useRuntime();
  const refused = useSelected((mirror) => mirror.link?.refused);
  const pulled = useFirstPullDone();
  const updateReady = useSignal(worker.updateReady);
  return (
    <>
      {refused && (
        <Notice tone="alarm">
          <div className="row">
            <p className="grow">{t('refused')}</p>
            <LinkButton href="/enrol">{t('enrolAgain')}</LinkButton>
          </div>
        </Notice>
      )}
      {!refused && !pulled && <FirstPull />}
      {!updateReady && <OtherProtocol />}
      {updateReady && (
        <Notice>
          <div className="row">
            <p className="grow">{t('update')}</p>
            <Button onClick={worker.applyUpdate}>{t('updateNow')}</Button>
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
