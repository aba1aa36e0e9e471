import { Send, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Intent } from '../../../shared/protocol/request.ts';
import { mismatchesOf } from '../../../shared/tasks/same-part.ts';
import type { Candidate } from '../../../shared/tasks/task.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRecord } from '../context.ts';
import { DraftMarks, useDraftOwners } from '../drafts/draft-marks.tsx';
import { type Saved, useSaving } from '../use-saving.tsx';
import { CandidateForm } from './candidate-form.tsx';
import { Candidates } from './candidates.tsx';
import { type DraftedCandidates, useDraftedCandidates } from './drafted-candidates.ts';
import { NoteDialog, taskNoteDraft } from './note-dialog.tsx';
import type { StagedTask } from './stage.ts';
import { TakeTask, useAwaitsAck } from './take-task.tsx';

interface SendProps {
  task: StagedTask;
  executionId: string;
  drafts: DraftedCandidates;
  attempt(save: Promise<Saved>): Promise<Saved>;
}

function SendCandidates({ task, executionId, drafts, attempt }: SendProps): ReactNode {
  const t = useWords();
  const record = useRecord();
  const blocked = useAwaitsAck();
  const [step, setStep] = useState<'sending' | 'ending'>();
  const draftName = taskNoteDraft(task.id, 'noPart');

  function proposal(candidates: Candidate[], note?: string): Intent {
    return {
      kind: 'task.propose',
      body: { taskId: task.id, executionId, turn: task.turn, candidates, note },
    };
  }

  async function send(): Promise<void> {
    setStep('sending');
    const result = await attempt(record([proposal(drafts.candidates)]));
    if (result.saved) await drafts.proposed();
    setStep(undefined);
  }

  if (blocked) return <Notice tone="warn">{t('tasks.ackOutstanding')}</Notice>;
  return (
    <div className="row end">
      <DraftMarks names={[draftName]} />
      {drafts.candidates.length > 0 ? (
        <Button look="primary" icon={Send} disabled={step === 'sending'} onClick={send}>
          {t('tasks.send')}
        </Button>
      ) : (
        <Button onClick={() => setStep('ending')}>{t('tasks.status.NO_PART_FOUND')}</Button>
      )}
      {step === 'ending' && (
        <NoteDialog
          draftName={draftName}
          title={t('tasks.status.NO_PART_FOUND')}
          lead={t('tasks.noPartAsk')}
          submitLabel={t('tasks.endTask')}
          needsNote
          intentOf={(note) => proposal([], note)}
          onSaved={drafts.proposed}
          onClose={() => setStep(undefined)}
        />
      )}
    </div>
  );
}

interface DraftingProps {
  task: StagedTask;
  children?(draft: Pick<SendProps, 'drafts' | 'attempt'>): ReactNode;
}

/** With no `children`, the candidates can be changed but not sent. */
function Drafting({ task, children }: DraftingProps): ReactNode {
  const t = useWords();
  const drafts = useDraftedCandidates(task);
  const { notSaved, attempt } = useSaving();
  const remove = (gone: string): Promise<Saved> =>
    attempt(drafts.change((before) => before.filter(({ key }) => key !== gone)));
  // A draft starts from the candidates that were last sent.
  const isUnsent = ({ key }: Candidate): boolean =>
    !task.candidates.some((sent) => sent.key === key);

  return (
    <section className="stack">
      <h2>{t(children ? 'tasks.candidates' : 'tasks.keptDraft')}</h2>
      <p className="muted">{t(children ? 'tasks.draftHint' : 'tasks.keptDraftHint')}</p>
      <Candidates
        candidates={children ? drafts.candidates : drafts.candidates.filter(isUnsent)}
        actionsFor={(candidate) => (
          <div className="row">
            <Button onClick={() => remove(candidate.key)}>{t('common.remove')}</Button>
            {mismatchesOf(task, candidate).length > 0 && (
              <Badge tone="warn" icon={TriangleAlert}>
                {t('tasks.didNotMatch')}
              </Badge>
            )}
          </div>
        )}
      />
      <DraftMarks names={[drafts.draftName]} />
      {notSaved}
      <CandidateForm taskId={task.id} drafts={drafts}>
        {children?.({ drafts, attempt })}
      </CandidateForm>
    </section>
  );
}

/** Drafting needs no claim, so that it can be done in the plant room where the task was opened. */
export function Propose({ task }: { task: StagedTask }): ReactNode {
  const { execution } = task;
  return (
    <Drafting task={task}>
      {(draft) =>
        execution ? (
          <SendCandidates {...draft} task={task} executionId={execution.id} />
        ) : (
          <TakeTask task={task} />
        )
      }
    </Drafting>
  );
}

/** What the operator had drafted when the task moved on without it. */
export function KeptDraft({ task }: { task: StagedTask }): ReactNode {
  const { own } = useDraftOwners([`candidates/${task.id}`, `candidate/${task.id}`]);
  return own && <Drafting task={task} />;
}
