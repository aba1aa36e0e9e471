import { Check, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Command, candidateIn } from '../../../shared/tasks/command.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { DraftMarks } from '../drafts/draft-marks.tsx';
import { Candidates } from './candidates.tsx';
import { NoteDialog, taskNoteDraft } from './note-dialog.tsx';

/** Shows the command itself, and not the proposal that it came from. */
export function OrderCheck({ command }: { command: Command }): ReactNode {
  const t = useWords();
  const [verdict, setVerdict] = useState<'matches' | 'mismatch'>();
  const about = {
    taskId: command.task_id,
    executionId: command.execution_id,
    commandId: command.id,
  };
  const draftName = (step: string): string => taskNoteDraft(command.task_id, step);
  const matches = verdict === 'matches';
  return (
    <section className="stack">
      <h2>{t('tasks.checkHint')}</h2>
      <Candidates candidates={[candidateIn(command.candidate)]} quantity={command.quantity} />
      <div className="row">
        <Button look="primary" icon={Check} onClick={() => setVerdict('matches')}>
          {t('tasks.verdict.matches')}
        </Button>
        <Button look="danger" icon={X} onClick={() => setVerdict('mismatch')}>
          {t('tasks.verdict.mismatch')}
        </Button>
        <DraftMarks names={['matches', 'mismatch'].map(draftName)} />
      </div>
      {verdict && (
        <NoteDialog
          draftName={draftName(verdict)}
          title={t(`tasks.verdict.${verdict}`)}
          lead={t(`tasks.verdictAsk.${verdict}`)}
          submitLabel={t('common.save')}
          needsNote={!matches}
          intentOf={(note) => ({ kind: 'task.check', body: { ...about, matches, note } })}
          onClose={() => setVerdict(undefined)}
        />
      )}
    </section>
  );
}
