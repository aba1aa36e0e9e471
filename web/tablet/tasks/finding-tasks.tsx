import { PackagePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plainDigits } from '../../../shared/checks/typed-number.ts';
import { taskKinds } from '../../../shared/tasks/kinds.ts';
import { asksFor } from '../../../shared/tasks/same-part.ts';
import { MAX_LENGTHS, MAX_QUANTITY } from '../../../shared/tasks/task.ts';
import { tidied } from '../../../shared/text.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord, useRuntime, useSelected } from '../context.ts';
import { useDraftOwners } from '../drafts/draft-marks.tsx';
import { LeftBy } from '../drafts/marks.tsx';
import { SaveForm } from '../drafts/save-form.tsx';
import { viewFindings } from '../findings/view.ts';
import { useDraft } from '../use-draft.ts';
import { useTasksOn } from './stage.ts';
import { TaskList } from './task-list.tsx';

const BLANK = { sku: '', quantity: '1' };

/** The server may join a finding to another, so a draft can be under an id that it had before. */
function useTaskDraftName(findingId: string): string {
  const { named } = useSelected(viewFindings);
  const isForFinding = (name: string): boolean =>
    name.startsWith('task/') && named(name.slice('task/'.length))?.id === findingId;
  const names = useRuntime()
    .drafts.all()
    .map(({ name }) => name);
  return names.find(isForFinding) ?? `task/${findingId}`;
}

export function FindingTasks({
  findingId,
  title,
}: {
  findingId: string;
  title: string;
}): ReactNode {
  const t = useWords();
  const record = useRecord();
  const tasks = useTasksOn(findingId);
  const draftName = useTaskDraftName(findingId);
  const [form, change] = useDraft(draftName, BLANK);
  const { own: hasDraft, leftBy } = useDraftOwners([draftName]);
  const [opened, setOpened] = useState(hasDraft);
  const close = (): void => setOpened(false);
  const body = taskKinds['task.open'].body.safeParse({
    finding: { id: findingId, title },
    sku: tidied(form.sku),
    quantity: Number(plainDigits(form.quantity)),
  }).data;
  const same = tasks.filter((task) => asksFor(task, form.sku));

  return (
    <section className="stack">
      <h2>{t('tasks.partsToBuy')}</h2>
      {tasks.length > 0 && <TaskList tasks={tasks} />}
      {opened ? (
        <SaveForm
          frame="card"
          draftNames={[draftName]}
          submitLabel={t(same.length > 0 ? 'tasks.askAgain' : 'common.save')}
          save={body && (() => record([{ kind: 'task.open', body }]))}
          onSaved={close}
          onCancel={close}
        >
          <p className="muted">{t('tasks.openHint')}</p>
          <Input
            label={t('tasks.wantedSku')}
            value={form.sku}
            maxLength={MAX_LENGTHS.sku}
            onChange={({ target }) => change({ sku: target.value })}
          />
          <Input
            label={t('tasks.quantity')}
            hint={`1–${MAX_QUANTITY}`}
            inputMode="numeric"
            value={form.quantity}
            onChange={({ target }) => change({ quantity: target.value })}
          />
          <TasksWarning about="askedAlready" tasks={same} />
        </SaveForm>
      ) : (
        <div className="row">
          <Button icon={PackagePlus} onClick={() => setOpened(true)}>
            {t('tasks.openTask')}
          </Button>
          <LeftBy operatorIds={leftBy} />
        </div>
      )}
    </section>
  );
}
