import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { checkName } from '../../../shared/checklists/checklist.ts';
import { listFindings } from '../../../shared/findings/api.ts';
import { listLogbook } from '../../../shared/logbook/api.ts';
import { type Answered, listAnswerNotes } from '../../../shared/register/machine-api.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import { activeAuthorisation, listTasks, type TaskDetail } from '../../../shared/tasks/api.ts';
import type { Label } from '../../../shared/words/words.ts';
import { EntryList } from '../../ui/logbook/entry-list.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { FindingTable } from '../findings/finding-table.tsx';
import { Photo } from '../photos/photo.tsx';
import { ConfirmDetails, ConfirmValue } from '../rounds/confirm-view.tsx';
import { Listed } from '../shell/loaded.tsx';
import { Table } from '../shell/table.tsx';
import { Order, TaskBadge } from '../tasks/task-table.tsx';

interface PartProps<Item> {
  title: Label;
  query: UseInfiniteQueryResult<Item[]>;
  children(items: Item[]): ReactNode;
}

/** What is empty takes no room. */
function Part<Item>({ title, query, children }: PartProps<Item>): ReactNode {
  const t = useWords();
  if (!query.data?.length && !query.error) return null;
  return (
    <section className="stack" aria-label={t(title)}>
      <h2>{t(title)}</h2>
      <Listed {...{ query, children }} empty={null} />
    </section>
  );
}

const FEW = 5;

export function MachineFindings({
  id,
  status,
}: {
  id: string;
  status: 'open' | 'closed';
}): ReactNode {
  const limit = status === 'closed' ? FEW : undefined;
  const query = usePages(listFindings, {
    query: { equipmentId: id, status, limit, order: 'worst' },
  });
  return (
    <Part title={`register.findings.${status}`} query={query}>
      {(findings) => <FindingTable findings={findings} />}
    </Part>
  );
}

function AnswerNote({ roundId, check, confirms }: Answered): ReactNode {
  const t = useWords();
  return (
    <li className="card stack tight">
      <div className="row">
        <span>{checkName(check)}</span>
        {confirms[0] && <ConfirmValue confirm={confirms[0]} check={check} />}
        <Link className="small" href={`/rounds/${roundId}`}>
          {t('findings.openRound')}
        </Link>
      </div>
      <ConfirmDetails confirms={confirms} />
    </li>
  );
}

export function MachineNotes({ id }: { id: string }): ReactNode {
  const logbook = usePages(listLogbook, { query: { equipmentId: id, limit: FEW } });
  const notes = usePages(listAnswerNotes, { query: { id, limit: FEW } });
  return (
    <>
      <Part title="logbook.title" query={logbook}>
        {(entries) => <EntryList entries={entries} Photo={Photo} Heading="h3" />}
      </Part>
      <Part title="register.answerNotes" query={notes}>
        {(all) => (
          <ol className="stack">
            {all.map((note) => (
              <AnswerNote key={`${note.roundId}/${note.check.id}`} {...note} />
            ))}
          </ol>
        )}
      </Part>
    </>
  );
}

function PartRow({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const { date } = useTimeText();
  const { id, sku, quantity, finding, candidates, opened } = detail.task;
  const order = activeAuthorisation(detail);
  return (
    <tr>
      <td>
        <Link href={`/tasks/${id}`}>{t('tasks.wanted', { sku, quantity })}</Link>
        <div className="muted small">
          {finding.title} · {date(trustedTimeMs(opened))}
        </div>
      </td>
      <td className="small">
        {candidates.map(({ key, title, sku }) => (
          <div key={key}>{t('common.aside', { text: title, aside: sku })}</div>
        ))}
      </td>
      <td>{order && <Order order={order} />}</td>
      <td>
        <TaskBadge detail={detail} />
      </td>
    </tr>
  );
}

export function MachineParts({ id }: { id: string }): ReactNode {
  const query = usePages(listTasks, { query: { equipmentId: id, limit: 2 * FEW } });
  return (
    <Part title="register.parts" query={query}>
      {(details) => (
        <Table columns={['orders.wanted', 'tasks.candidates', 'orders.order', 'term.status']}>
          {details.map((detail) => (
            <PartRow key={detail.task.id} detail={detail} />
          ))}
        </Table>
      )}
    </Part>
  );
}
