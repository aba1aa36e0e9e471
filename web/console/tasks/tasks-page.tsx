import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportOrderSheet } from '../../../shared/records/api.ts';
import { exportOrders, listTasks, taskFilterSchema } from '../../../shared/tasks/api.ts';
import { urlOf } from '../../api/call.ts';
import { Select } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { usePages, useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { Options } from '../shell/options.tsx';
import { TaskTable } from './task-table.tsx';

const views = taskFilterSchema.shape.show.unwrap();

export default function TasksPage(): ReactNode {
  const t = useWords();
  const { query, go } = useAddress();
  const show = views.safeParse(query.get('show')).data ?? 'unfinished';
  const tasks = usePages(listTasks, { query: { show } });
  const params = { siteId: useSite().id };
  const xlsx = urlOf(exportOrderSheet, { params, query: { lang: t.language } });
  const csv = urlOf(exportOrders, { params, query: { language: t.language } });

  return (
    <>
      <Heading title={t('term.tasks')} lead={t('orders.exportHint')}>
        <a className="button" href={xlsx} download>
          <Download aria-hidden />
          {t('orders.exportSheet')}
        </a>
        <a className="button" href={csv} download>
          <Download aria-hidden />
          {t('orders.export')}
        </a>
      </Heading>
      <div className="row">
        <Select
          label={t('orders.show')}
          value={show}
          onChange={({ target }) => go({ show: target.value })}
        >
          <Options of={views.options} text={(view) => t(`orders.view.${view}`)} />
        </Select>
      </div>
      <TaskTable
        query={tasks}
        empty={<Empty title={t('tasks.noTasks')}>{t('tasks.noTasksHint')}</Empty>}
      />
    </>
  );
}
