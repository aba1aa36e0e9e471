import { Hand } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { getLease } from '../../../shared/tasks/claim-api.ts';
import { call, Unreachable } from '../../api/call.ts';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { awaitsAck } from '../../tasks/holding.ts';
import { Button } from '../../ui/button.tsx';
import { useErrorText } from '../../ui/error-text.ts';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useRuntime, useSelected } from '../context.ts';
import { useSignal } from '../signal.ts';
import { DeliveredElsewhere } from './handed-over.tsx';
import type { StagedTask } from './stage.ts';

export function useAwaitsAck(): boolean {
  return awaitsAck(useSignal(useRuntime().claims.held), useAuthor().operatorId);
}

/**
 * No row holds a lease, so the server is asked after each sync. Without an answer the task is
 * offered, and the claim itself says what stands in the way.
 */
function useHeldUntilMs({ id, execution, revision }: StagedTask): number | undefined {
  const token = useSelected(({ link }) => link?.token);
  const syncedAtMs = useSelected(({ link }) => link?.lastContact?.tabletTimeMs);
  const offline = useSelected((mirror) => mirror.local<boolean>(WORK_OFFLINE));
  const [untilMs, setUntilMs] = useState<number>();
  const asks = execution !== undefined && !offline;

  useEffect(() => {
    if (!asks) return;
    let current = true;
    call(getLease, { params: { task_id: id }, token })
      .then(
        ({ held_until_ms }) => held_until_ms ?? undefined,
        () => undefined,
      )
      .then((answer) => current && setUntilMs(answer));
    return () => {
      current = false;
    };
  }, [asks, id, token, revision, syncedAtMs]);
  return asks ? untilMs : undefined;
}

/** The one step that needs signal, since only the server can give a task to one operator (C1). */
export function TakeTask({ task }: { task: StagedTask }): ReactNode {
  const t = useWords();
  const errorText = useErrorText();
  const { claims, sync } = useRuntime();
  const { operatorId } = useAuthor();
  const blocked = useAwaitsAck();
  const { time } = useTimeText();
  const revoked = useSelected(({ link }) => link?.refused);
  const heldUntilMs = useHeldUntilMs(task);
  const [taking, setTaking] = useState(false);
  const [failure, setFailure] = useState<unknown>();

  async function take(): Promise<void> {
    setTaking(true);
    setFailure(undefined);
    // A task that was opened with no signal has to reach the server first.
    if (task.state !== 'confirmed') await sync.now();
    try {
      await claims.claim(task.id, operatorId);
      await sync.now();
    } catch (error) {
      setFailure(error);
    }
    setTaking(false);
  }

  if (revoked) return <Notice>{t('tasks.cannotTake.revoked')}</Notice>;
  if (task.order?.state === 'delivered') return <DeliveredElsewhere task={task} />;
  if (heldUntilMs)
    return <Notice>{t('tasks.cannotTake.held', { when: time(heldUntilMs) })}</Notice>;
  return (
    <>
      {blocked && <Notice tone="warn">{t('tasks.ackOutstanding')}</Notice>}
      {failure !== undefined && (
        <Notice tone="alarm">
          {failure instanceof Unreachable ? t('tasks.needsSignal') : errorText(failure)}
        </Notice>
      )}
      <div className="row end">
        <Button
          look={task.stage === 'elsewhere' ? undefined : 'primary'}
          icon={Hand}
          disabled={taking || blocked}
          onClick={take}
        >
          {t(task.execution ? 'tasks.takeOver' : 'tasks.take')}
        </Button>
      </div>
    </>
  );
}
