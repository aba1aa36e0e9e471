import {
  Ban,
  CircleCheck,
  CircleDashed,
  Hourglass,
  type LucideIcon,
  Mail,
  OctagonAlert,
  Package,
  PackageCheck,
  Search,
  SearchX,
  Tablet,
  UserRound,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { isFinished } from '../../../shared/tasks/task.ts';
import { unreadBy } from '../../../shared/tasks/unread.ts';
import type { Stage } from '../../tasks/stage.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Badge, type Tone } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor } from '../context.ts';
import { useFindingTitle } from '../findings/shown-finding.ts';
import { RETURNS } from '../shell/page.tsx';
import type { StagedTask } from './stage.ts';

export function StageBadge({ stage }: { stage: Stage }): ReactNode {
  const t = useWords();
  const looks: Record<Stage, [string, LucideIcon, Tone?]> = {
    open: [t('tasks.untaken'), CircleDashed],
    ordered: [t('tasks.ordered'), Package, 'warn'],
    choosing: [t('tasks.choosing'), Search, 'info'],
    untold: [t('tasks.untold'), Tablet, 'info'],
    waiting: [t('tasks.waiting'), Hourglass, 'info'],
    receiving: [t('tasks.receiving'), Hourglass, 'info'],
    authorised: [t('tasks.authorised'), PackageCheck, 'warn'],
    elsewhere: [t('tasks.elsewhere'), UserRound],
    stopped: [t('tasks.stopped'), OctagonAlert, 'alarm'],
    CHECKED: [t('tasks.status.CHECKED'), CircleCheck],
    NO_PART_FOUND: [t('tasks.status.NO_PART_FOUND'), SearchX],
    CANCELLED: [t('tasks.status.CANCELLED'), Ban],
  };
  const [words, icon, tone] = looks[stage];
  return <Badge {...{ icon, tone }}>{words}</Badge>;
}

/** The part may no longer be needed. */
export function FindingClosedBadge({ task }: { task: StagedTask }): ReactNode {
  const t = useWords();
  if (!task.findingNow.closed || isFinished(task)) return null;
  return <Badge icon={CircleCheck}>{t('tasks.findingClosed')}</Badge>;
}

export function TaskList({ tasks }: { tasks: StagedTask[] }): ReactNode {
  const titleOf = useFindingTitle();
  const { operatorId } = useAuthor();
  const t = useWords();
  return (
    <ul className="stack">
      {tasks.map((task) => (
        <li key={task.id}>
          <LinkButton href={`/tasks/${task.id}`} state={RETURNS} className="tile tall">
            <span className="stack tight grow">
              {t('tasks.wanted', task)}
              <span className="muted">{titleOf(task.finding)}</span>
              <span className="row">
                <StageBadge stage={task.stage} />
                <FindingClosedBadge task={task} />
                {unreadBy(task, operatorId) && (
                  <Badge tone="warn" icon={Mail}>
                    {t('inbox.reason.task_unread')}
                  </Badge>
                )}
              </span>
            </span>
          </LinkButton>
        </li>
      ))}
    </ul>
  );
}
