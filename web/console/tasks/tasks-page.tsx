import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { exportOrders, listTasks, taskFilterSchema } from '../../../shared/tasks/api.ts';
import { urlOf } from '../../api/call.ts';
import { Select } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import { usePages, useSite } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded, ShowMore } from '../shell/loaded.tsx';
import { TaskTable } from './task-table.tsx';

const views = taskFilterSchema.shape.show.unwrap();

export default function TasksPage(): ReactNode {
  const t = useWords();
  const [params, setParams] = useSearchParams();
  const show = views.safeParse(params.get('show')).data ?? 'unfinished';
  const tasks = usePages(listTasks, { query: { show } });
  const csv = urlOf(exportOrders, {
    params: { siteId: useSite().id },
    query: { language: useLanguage() },
  });

  return (
    <>
      <Heading title={t('term.tasks')} lead={t('orders.exportHint')}>
        <a className="button" href={csv} download>
          <Download aria-hidden />
          {t('orders.export')}
        </a>
      </Heading>
      <div className="row">
        <Select
          label={t('orders.show')}
          value={show}
          onChange={({ target }) => setParams({ show: target.value }, { replace: true })}
        >
          {views.options.map((view) => (
            <option key={view} value={view}>
              {t(`orders.view.${view}`)}
            </option>
          ))}
        </Select>
      </div>
      <Loaded query={tasks}>
        {(all) =>
          all.length > 0 ? (
            <TaskTable details={all} />
          ) : (
            <Empty title={t('tasks.noTasks')}>{t('tasks.noTasksHint')}</Empty>
          )
        }
      </Loaded>
      <ShowMore query={tasks} />
    </>
  );
}
