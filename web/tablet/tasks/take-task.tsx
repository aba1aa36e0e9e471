import { Hand } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Unreachable } from '../../api/call.ts';
import { awaitsAck } from '../../tasks/holding.ts';
import { Button } from '../../ui/button.tsx';
import { useErrorText } from '../../ui/error-text.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useRuntime } from '../context.ts';
import { useSignal } from '../signal.ts';
import type { StagedTask } from './stage.ts';

export function useAwaitsAck(): boolean {
  return awaitsAck(useSignal(useRuntime().claims.held), useAuthor().operatorId);
}

/** The one step that needs signal, since only the server can give a task to one operator (C1). */
export function TakeTask({ task }: { task: StagedTask }): ReactNode {
  const t = useWords();
  const errorText = useErrorText();
  const { claims, sync } = useRuntime();
  const { operatorId } = useAuthor();
  const blocked = useAwaitsAck();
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
          look={task.stage === 'open' ? 'primary' : undefined}
          icon={Hand}
          disabled={taking || blocked}
          onClick={take}
        >
          {t(task.stage === 'open' ? 'tasks.take' : 'tasks.takeOver')}
        </Button>
      </div>
    </>
  );
}
