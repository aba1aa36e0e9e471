import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { LEASE_MS } from '../../../shared/tasks/task.ts';
import { authorisedCommand } from '../../tasks/holding.ts';
import { corrected } from '../../ui/clock.ts';
import { Notice } from '../../ui/notice.tsx';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { OutcomeNotice } from '../../ui/tasks/outcome-notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { useFindingTitle } from '../findings/shown-finding.ts';
import { Page } from '../shell/page.tsx';
import { useSignal } from '../signal.ts';
import { Candidates } from './candidates.tsx';
import { OrderCheck } from './order-check.tsx';
import { Propose } from './propose.tsx';
import { type Stage, type StagedTask, useTasks } from './stage.ts';
import { TakeTask } from './take-task.tsx';
import { StageBadge } from './task-list.tsx';

/** In these, a lapsed lease lets another operator take the task. */
const LEASED: Stage[] = ['choosing', 'untold', 'waiting'];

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
    case 'elsewhere':
      return (
        <div className="stack">
          <p>
            {t('tasks.heldBy', {
              operator: execution?.operator.name,
              tablet: execution?.tablet.name,
            })}
          </p>
          {task.status === 'WAITING_CONFIRMATION' && <Notice>{t('tasks.takeOverWarning')}</Notice>}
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

  const { sku, quantity, stage, state, outcome } = task;
  return (
    <Page title={titleOf(task.finding)} back="/tasks">
      <div className="stack">
        <p className="muted">{t('tasks.askedFor', { sku, quantity })}</p>
        <output className="row">
          <StageBadge stage={stage} />
          {state !== 'confirmed' && stage !== 'untold' && <SyncBadge state={state} />}
        </output>
        {outcome && <OutcomeNotice outcome={outcome} />}
        {LEASED.includes(stage) && silentMs > LEASE_MS && (
          <Notice tone="warn">{t('tasks.trouble.paused')}</Notice>
        )}
      </div>
      <NextStep task={task} />
    </Page>
  );
}
