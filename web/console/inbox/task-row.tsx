import type { ReactNode } from 'react';
import type { ItemOfKind } from '../../../shared/inbox/api.ts';
import { decideTask } from '../../../shared/tasks/api.ts';
import { unseenMismatches } from '../../../shared/tasks/task.ts';
import { Button } from '../../ui/button.tsx';
import { MismatchNotices } from '../../ui/tasks/mismatch-notices.tsx';
import { OutcomeNotice } from '../../ui/tasks/outcome-notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { Failure } from '../shell/loaded.tsx';
import { Line } from './line.tsx';

const PASS_ON = { kind: 'release', reauthorise: true } as const;

export function TaskRow({ item }: { item: ItemOfKind<'task'> }): ReactNode {
  const t = useWords();
  const release = useAction(decideTask);
  const { task, handedOver, finding } = item.detail;
  const { id: taskId, sku, quantity, revision, execution, outcome } = task;
  const holder = execution?.operator.name;
  const isHandedOver = item.reason === 'task_handed_over';
  const passOn = (): void =>
    release.mutate({ params: { taskId }, body: { revision, decision: PASS_ON } });
  return (
    <Line
      item={item}
      title={t('tasks.wanted', { sku, quantity })}
      href={`/tasks/${taskId}`}
      details={[
        task.finding.title,
        finding.closed && t('tasks.findingClosed'),
        handedOver ? `${holder} → ${handedOver.to}` : holder,
      ]}
      action={
        isHandedOver && (
          <Button disabled={release.isPending} onClick={passOn}>
            {t('orders.passOn')}
          </Button>
        )
      }
    >
      <MismatchNotices mismatches={unseenMismatches(task)} />
      {outcome?.kind === 'cancelled' && <OutcomeNotice outcome={outcome} />}
      <Failure error={release.error} />
    </Line>
  );
}
