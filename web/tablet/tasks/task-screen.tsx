import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { duplicatesOf } from '../../../shared/tasks/same-part.ts';
import { LEASE_MS } from '../../../shared/tasks/task.ts';
import { unreadBy } from '../../../shared/tasks/unread.ts';
import { authorisedCommand } from '../../tasks/holding.ts';
import type { Stage } from '../../tasks/stage.ts';
import { corrected } from '../../ui/clock.ts';
import { Notice } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { MismatchNotices } from '../../ui/tasks/mismatch-notices.tsx';
import { OutcomeNotice } from '../../ui/tasks/outcome-notice.tsx';
import { TasksWarning } from '../../ui/tasks/tasks-warning.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useRuntime, useSelected } from '../context.ts';
import { FindingLink } from '../findings/finding-link.tsx';
import { useFindingTitle } from '../findings/shown-finding.ts';
import { Page } from '../shell/page.tsx';
import { useSignal } from '../signal.ts';
import { Candidates } from './candidates.tsx';
import { OrderCheck } from './order-check.tsx';
import { KeptDraft, Propose } from './propose.tsx';
import { type StagedTask, useTasks, useTasksOn } from './stage.ts';
import { TakeTask } from './take-task.tsx';
import { FindingClosedBadge, StageBadge } from './task-list.tsx';
import { UnreadNotice } from './unread-notice.tsx';

/** In these, a lapsed lease lets another operator take the task. */
const LEASED: Stage[] = ['choosing', 'untold', 'waiting'];

function News({ task }: { task: StagedTask }): ReactNode {
  const { id, outcome, mismatches, findingNow } = task;
  const unread = unreadBy(task, useAuthor().operatorId);
  const duplicates = duplicatesOf(task, useTasksOn(findingNow.id));
  const isShown =
    outcome?.kind === 'mismatch' ||
    (outcome?.kind === unread?.kind && outcome?.atMs === unread?.atMs);
  return (
    <>
      {unread && <UnreadNotice taskId={id} unread={unread} />}
      {outcome && !isShown && <OutcomeNotice outcome={outcome} />}
      <MismatchNotices mismatches={mismatches} />
      <TasksWarning about="duplicate" tasks={duplicates} />
    </>
  );
}

function NextStep({ task }: { task: StagedTask }): ReactNode {
  const t = useWords();
  const held = useSignal(useRuntime().claims.held);
  const revoked = useSelected((mirror) => mirror.link?.refused);
  const command = authorisedCommand(held, task);
  const { stage, execution } = task;

  switch (stage) {
    case 'open':
    case 'choosing':
      return <Propose task={task} />;
    case 'untold':
    case 'waiting':
    case 'receiving':
      // Nothing here chooses a candidate or finishes the task (C8).
      return (
        <section className="stack">
          <p>{t(`tasks.stageHint.${stage}`)}</p>
          <h2>{t('tasks.candidates')}</h2>
          <Candidates candidates={task.candidates} />
        </section>
      );
    case 'authorised':
      return command && <OrderCheck command={command} />;
    case 'ordered':
    case 'elsewhere':
      return (
        <div className="stack">
          {stage === 'ordered' && <p>{t('tasks.stageHint.ordered')}</p>}
          {execution && (
            <p>
              {t('tasks.heldBy', {
                operator: execution.operator.name,
                tablet: execution.tablet.name,
              })}
            </p>
          )}
          {task.status === 'WAITING_CONFIRMATION' && !task.order && (
            <p>{t('tasks.takeOverWaiting')}</p>
          )}
          <TakeTask task={task} />
        </div>
      );
    case 'stopped': {
      const trouble = task.restored ? undefined : held.troubles.get(task.id);
      return (
        <Notice tone="alarm">
          {t(revoked ? 'tasks.trouble.revoked' : `tasks.trouble.${trouble ?? 'restored'}`)}
        </Notice>
      );
    }
    default:
      return null;
  }
}

export default function TaskScreen(): ReactNode {
  const titleOf = useFindingTitle();
  const t = useWords();
  const { taskId } = useParams<{ taskId: string }>();
  const task = useTasks().find(({ id }) => id === taskId);
  const nowMs = useNow();
  const heardAtMs = useSelected((mirror) => mirror.link?.lastContact?.tabletTimeMs);
  const silentMs = heardAtMs === undefined ? 0 : nowMs - corrected(heardAtMs);
  if (!task) {
    return (
      <Page title={t('term.tasks')} back="/tasks">
        <Notice>{t('tasks.gone')}</Notice>
      </Page>
    );
  }

  const { sku, quantity, stage, state } = task;
  return (
    <Page title={titleOf(task.finding)} back="/tasks">
      <div className="stack">
        <p className="muted">{t('tasks.askedFor', { sku, quantity })}</p>
        <output className="row">
          <StageBadge stage={stage} />
          <FindingClosedBadge task={task} />
          {state !== 'confirmed' && stage !== 'untold' && <SyncBadge state={state} />}
        </output>
        <News task={task} />
        {LEASED.includes(stage) && silentMs > LEASE_MS && (
          <Notice tone="warn">{t('tasks.trouble.paused')}</Notice>
        )}
      </div>
      <NextStep task={task} />
      {stage !== 'open' && stage !== 'choosing' && <KeptDraft task={task} />}
      <FindingLink id={task.findingNow.id} />
    </Page>
  );
}
