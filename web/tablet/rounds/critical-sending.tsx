import { Send } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { updateLocal } from '../../store/store.ts';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { viewFindings } from '../findings/view.ts';
import { useSignal } from '../signal.ts';
import { useController, useTabletAnswers } from './round-context.ts';

/** Says whether the critical answers have reached the server, and asks if sending is on hold. */
export default function CriticalSending({ disabled }: { disabled: boolean }): ReactNode {
  const t = useWords();
  const { store, mirror, sync } = useRuntime();
  const { checklistId } = useTabletAnswers().ref;
  const { critical, writer } = useController();
  const checkIds = useSignal(critical).map(({ place }) => place.check.id);
  const notSaved = useSignal(writer.notSaved);
  const [isStuck, setStuck] = useState(false);
  const isHeld = useSelected((now) => !!now.local(WORK_OFFLINE));
  const isTold = useSelected((now) => {
    const { latestOn, stateOf } = viewFindings(now);
    return checkIds.every((checkId) => {
      const seen = latestOn({ checklistId, checkId })?.sightings.filter((each) => each.critical);
      return !!seen?.length && seen.every(({ stamp }) => stateOf(stamp.requestId) === 'confirmed');
    });
  });

  /** The hold is lifted for good: one forced try would leave the answer here if it met no signal. */
  async function send(): Promise<void> {
    await updateLocal(store, WORK_OFFLINE, () => undefined).then(mirror.settled, () =>
      setStuck(true),
    );
    await sync.now();
  }

  if (checkIds.some((id) => notSaved.has(id))) return null;
  if (isTold) return <p role="status">{t('critical.sent')}</p>;
  if (!isHeld) return <p role="status">{t('critical.waiting')}</p>;
  return (
    <>
      <Notice tone="warn">{t(isStuck ? 'banner.sync.storage' : 'critical.held')}</Notice>
      <Button look="primary" icon={Send} disabled={disabled} onClick={send}>
        {t('critical.sendNow')}
      </Button>
    </>
  );
}
