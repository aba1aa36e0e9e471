import { PackageCheck, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useParams } from 'wouter';
import { taskNeed } from '../../../shared/inbox/rule.ts';
import {
  activeAuthorisation,
  decideTask,
  getTask,
  type TaskDetail,
} from '../../../shared/tasks/api.ts';
import { mismatchesOf, sameSku } from '../../../shared/tasks/same-part.ts';
import { isFinished, KEEP_WAITING_DAYS, unseenMismatches } from '../../../shared/tasks/task.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Notice } from '../../ui/notice.tsx';
import { StampLine } from '../../ui/stamp-line.tsx';
import { CandidateCard } from '../../ui/tasks/candidate-card.tsx';
import { MismatchNotices } from '../../ui/tasks/mismatch-notices.tsx';
import { OutcomeNotice } from '../../ui/tasks/outcome-notice.tsx';
import { useNow, useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useMay } from '../api.ts';
import { Photo } from '../photos/photo.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { Authorisations } from './authorisations.tsx';
import { type Asked, DecisionDialog, type Question } from './decision-dialog.tsx';
import { TaskBadge } from './task-table.tsx';
import { NeedlessOrderWarnings } from './warnings.tsx';

interface PartProps {
  detail: TaskDetail;
  /** Undefined where nothing can be decided. */
  ask: ((question: Question) => void) | undefined;
}

/** The needs that the rest of the page does not explain. */
const HINTED = [
  'restored',
  'revoked',
  'disabled',
  'fault',
  'undelivered',
  'unchecked',
  'handed_over',
] as const;

function Standing({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { task, claim } = detail;
  const need = taskNeed(detail, useNow());
  const hint = HINTED.find((each) => need?.reason === `task_${each}`);
  const { outcome, order, mismatches } = task;
  const names = { operator: task.execution?.operator.name, tablet: task.execution?.tablet.name };
  return (
    <div className="stack">
      <div className="row">
        <TaskBadge detail={detail} />
        {claim && (
          <span className="muted">
            {t('tasks.heldBy', names)} · {t('orders.heard', { when: dateTime(claim.heardAtMs) })}
          </span>
        )}
      </div>
      {hint && <Notice tone="warn">{t(`orders.needHint.${hint}`)}</Notice>}
      {!need && order?.waitUntilMs && (
        <Notice>{t('orders.waitingUntil', { when: dateTime(order.waitUntilMs) })}</Notice>
      )}
      {outcome && outcome.kind !== 'mismatch' && <OutcomeNotice outcome={outcome} />}
      <MismatchNotices mismatches={mismatches} />
      <NeedlessOrderWarnings detail={detail} />
    </div>
  );
}

function Candidates({ detail, ask }: PartProps): ReactNode {
  const t = useWords();
  const { task } = detail;
  const active = activeAuthorisation(detail);
  const undecided = task.status === 'WAITING_CONFIRMATION' && !active && !task.restored;
  return (
    <section className="stack">
      <h2>{t('tasks.candidates')}</h2>
      <ul className="tiles candidates">
        {task.candidates.map((candidate) => (
          <CandidateCard
            key={candidate.key}
            candidate={candidate}
            photo={(sha256, _, number) => <Photo {...{ sha256, number }} />}
          >
            <div className="row">
              {undecided && ask && (
                <Button look="primary" onClick={() => ask({ kind: 'authorise', candidate })}>
                  {t('orders.decide.authorise')}
                </Button>
              )}
              {active?.candidate.key === candidate.key && (
                <Badge tone="info" icon={PackageCheck}>
                  {t('orders.chosen')}
                </Badge>
              )}
              {mismatchesOf(task, candidate).length > 0 && (
                <Badge tone="warn" icon={TriangleAlert}>
                  {t('tasks.didNotMatch')}
                </Badge>
              )}
              {!sameSku(candidate.sku, task.sku) && (
                <Badge tone="warn" icon={TriangleAlert}>
                  {t('orders.otherSku')}
                </Badge>
              )}
            </div>
          </CandidateCard>
        ))}
      </ul>
    </section>
  );
}

function TaskView({ detail }: { detail: TaskDetail }): ReactNode {
  const t = useWords();
  const [asked, setAsked] = useState<Asked>();
  const decision = useAction(decideTask);
  const need = taskNeed(detail, useNow());
  const { task, authorisations } = detail;
  const { id: taskId, revision, sku, quantity, finding } = task;
  const isSupervisor = useMay('supervisor');
  const mayDecide = isSupervisor && !isFinished(task);
  const ask = mayDecide
    ? (question: Question): void => setAsked({ ...question, detail })
    : undefined;
  const delivered = Boolean(activeAuthorisation(detail)?.deliveries);
  const lead = (
    <div className="row">
      <Link href={`/findings/${detail.finding.id}`}>{finding.title}</Link>
      <StampLine stamp={task.opened} />
    </div>
  );

  /** A decision that has nothing to ask. */
  function atOnce(kind: 'see' | 'carry_on' | 'keep_waiting', label: string): ReactNode {
    const input = { params: { taskId }, body: { revision, decision: { kind } } };
    return (
      <Button look="primary" disabled={decision.isPending} onClick={() => decision.mutate(input)}>
        {label}
      </Button>
    );
  }

  return (
    <>
      <Heading title={t('tasks.askedFor', { sku, quantity })} lead={lead} neverFolds>
        {isSupervisor && unseenMismatches(task).length > 0 && atOnce('see', t('orders.see'))}
        {ask && task.restored && atOnce('carry_on', t('orders.carryOn'))}
        {ask &&
          (need?.reason === 'task_unchecked' || need?.reason === 'task_handed_over') &&
          atOnce('keep_waiting', t('orders.keepWaiting', { count: KEEP_WAITING_DAYS }))}
        {ask && task.status === 'WAITING_CONFIRMATION' && !delivered && (
          <Button onClick={() => ask({ kind: 'send_back' })}>{t('orders.decide.send_back')}</Button>
        )}
        {ask && task.execution && (
          <Button onClick={() => ask({ kind: 'release' })}>{t('orders.decide.release')}</Button>
        )}
        {ask && (
          <Button look="danger" onClick={() => ask({ kind: 'cancel' })}>
            {t('orders.decide.cancel')}
          </Button>
        )}
      </Heading>
      <Failure error={decision.error} />
      <Standing detail={detail} />
      {authorisations.length > 0 && <Authorisations all={authorisations} />}
      {task.candidates.length > 0 && <Candidates {...{ detail, ask }} />}
      {asked && <DecisionDialog asked={asked} onClose={() => setAsked(undefined)} />}
    </>
  );
}

export default function TaskPage(): ReactNode {
  const { taskId } = useParams<{ taskId: string }>();
  const task = useApi(getTask, { params: { taskId } });
  return <Loaded query={task}>{(detail) => <TaskView detail={detail} />}</Loaded>;
}
