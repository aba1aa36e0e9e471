import { PackagePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { listTasks } from '../../../shared/tasks/api.ts';
import { MAX_LENGTHS, type TaskRef } from '../../../shared/tasks/task.ts';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import { FILLED } from '../shell/form.tsx';
import { QuantityInput } from './quantity-input.tsx';
import { TaskTable } from './task-table.tsx';

type Finding = TaskRef['finding'];

function OpenDialog({ finding, onClose }: { finding: Finding; onClose(): void }): ReactNode {
  const t = useWords();
  return (
    <RequestDialog
      title={t('tasks.openTask')}
      onClose={onClose}
      intentsOf={(field) => [
        {
          kind: 'task.open',
          body: { finding, sku: field('sku'), quantity: Number(field('quantity')) },
        },
      ]}
    >
      <Input
        label={t('tasks.wantedSku')}
        name="sku"
        maxLength={MAX_LENGTHS.sku}
        data-autofocus
        {...FILLED}
      />
      <QuantityInput first={1} />
    </RequestDialog>
  );
}

export function FindingTasks({ id, title }: Finding): ReactNode {
  const t = useWords();
  const tasks = usePages(listTasks, { query: { findingId: id } });
  return (
    <section className="stack">
      <div className="row spread">
        <h2>{t('tasks.partsToBuy')}</h2>
        <DialogButton
          label={t('tasks.openTask')}
          icon={PackagePlus}
          dialog={(close) => <OpenDialog finding={{ id, title }} onClose={close} />}
        />
      </div>
      <TaskTable query={tasks} empty={<p className="muted">{t('tasks.openHint')}</p>} />
    </section>
  );
}
