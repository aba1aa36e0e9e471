import { PackagePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listTasks } from '../../../shared/tasks/api.ts';
import { asksFor } from '../../../shared/tasks/same-part.ts';
import { MAX_LENGTHS, type Task, type TaskRef } from '../../../shared/tasks/task.ts';
import { Input } from '../../ui/field.tsx';
import { TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { DialogButton, RequestDialog } from '../shell/dialogs.tsx';
import { FILLED } from '../shell/form.tsx';
import { QuantityInput } from './quantity-input.tsx';
import { TaskTable } from './task-table.tsx';

type Finding = TaskRef['finding'];

interface OpenDialogProps {
  finding: Finding;
  others: Task[];
  onClose(): void;
}

function OpenDialog({ finding, others, onClose }: OpenDialogProps): ReactNode {
  const t = useWords();
  const [sku, setSku] = useState('');
  const same = others.filter((other) => asksFor(other, sku));
  return (
    <RequestDialog
      title={t('tasks.openTask')}
      submitLabel={same.length > 0 ? t('tasks.askAgain') : undefined}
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
        onChange={({ target }) => setSku(target.value)}
        data-autofocus
        {...FILLED}
      />
      <QuantityInput first={1} />
      <TasksWarning about="askedAlready" tasks={same} />
    </RequestDialog>
  );
}

export function FindingTasks({ id, title }: Finding): ReactNode {
  const t = useWords();
  const tasks = usePages(listTasks, { query: { findingId: id } });
  const others = tasks.data?.map(({ task }) => task) ?? [];
  return (
    <section className="stack">
      <div className="row spread">
        <h2>{t('tasks.partsToBuy')}</h2>
        <DialogButton
          label={t('tasks.openTask')}
          icon={PackagePlus}
          dialog={(close) => <OpenDialog finding={{ id, title }} others={others} onClose={close} />}
        />
      </div>
      <TaskTable query={tasks} empty={<p className="muted">{t('tasks.openHint')}</p>} />
    </section>
  );
}
