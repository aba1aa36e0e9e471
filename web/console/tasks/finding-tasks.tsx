import { PackagePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listTasks } from '../../../shared/tasks/api.ts';
import { MAX_LENGTHS, type TaskRef } from '../../../shared/tasks/task.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, usePages } from '../api.ts';
import { useRequests } from '../requests.ts';
import { FILLED, FormDialog } from '../shell/form.tsx';
import { Loaded, ShowMore } from '../shell/loaded.tsx';
import { QuantityInput } from './quantity-input.tsx';
import { TaskTable } from './task-table.tsx';

function OpenDialog({
  finding,
  onClose,
}: {
  finding: TaskRef['finding'];
  onClose(): void;
}): ReactNode {
  const t = useWords();
  const requests = useRequests();
  return (
    <FormDialog
      title={t('tasks.openTask')}
      submitLabel={t('common.save')}
      change={requests}
      onClose={onClose}
      onSubmit={(field) => {
        const body = { finding, sku: field('sku').trim(), quantity: Number(field('quantity')) };
        requests.mutate([{ kind: 'task.open', body }], { onSuccess: onClose });
      }}
    >
      <Input
        label={t('tasks.wantedSku')}
        name="sku"
        maxLength={MAX_LENGTHS.sku}
        data-autofocus
        {...FILLED}
      />
      <QuantityInput first={1} />
    </FormDialog>
  );
}

export function FindingTasks({
  findingId,
  title,
}: {
  findingId: string;
  title: string;
}): ReactNode {
  const t = useWords();
  const [opening, setOpening] = useState(false);
  const tasks = usePages(listTasks, { query: { findingId } });
  return (
    <section className="stack">
      <div className="row spread">
        <h2>{t('tasks.partsToBuy')}</h2>
        {useMay('supervisor') && (
          <Button icon={PackagePlus} onClick={() => setOpening(true)}>
            {t('tasks.openTask')}
          </Button>
        )}
      </div>
      <Loaded query={tasks}>
        {(all) =>
          all.length > 0 ? (
            <TaskTable details={all} />
          ) : (
            <p className="muted">{t('tasks.openHint')}</p>
          )
        }
      </Loaded>
      <ShowMore query={tasks} />
      {opening && (
        <OpenDialog finding={{ id: findingId, title }} onClose={() => setOpening(false)} />
      )}
    </section>
  );
}
