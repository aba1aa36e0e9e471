import { CalendarClock, Check, Eye, UserRoundCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Finding } from '../../../shared/findings/finding.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useRequests } from '../requests.ts';
import { RequestDialog } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { type Selection, SelectionBar } from '../shell/selection.tsx';
import { AssignDialog } from './assign-dialog.tsx';
import { SendToCmms } from './cmms.tsx';
import { DueField } from './due-field.tsx';
import { NoteDialog } from './forms.tsx';
import { acknowledging, planning } from './intents.ts';

interface BulkProps {
  findings: Finding[];
  onDone(): void;
  onClose(): void;
}

function DueDialog({ findings, ...ending }: BulkProps): ReactNode {
  const t = useWords();
  const [due, setDue] = useState('');
  return (
    <RequestDialog
      title={t('findings.dueMany', { count: findings.length })}
      submitLabel={due ? undefined : t('findings.clearDue')}
      intentsOf={() => findings.flatMap((finding) => planning(finding, { due: due || null }))}
      {...ending}
    >
      <DueField due={due} onChange={setDue} />
    </RequestDialog>
  );
}

function CloseDialog(props: BulkProps): ReactNode {
  return <NoteDialog kind="close" {...props} />;
}

const ASKING = [
  { label: 'findings.assign', icon: UserRoundCheck, Dialog: AssignDialog },
  { label: 'findings.dueDate', icon: CalendarClock, Dialog: DueDialog },
  { label: 'findings.closeChosen', icon: Check, Dialog: CloseDialog },
] as const;

export function BulkActions({ selection }: { selection: Selection<Finding> }): ReactNode {
  const t = useWords();
  const acknowledge = useRequests();
  // Kept here with its findings, since one that gets news leaves the selection.
  const [asking, setAsking] = useState<
    Pick<BulkProps, 'findings'> & Pick<(typeof ASKING)[number], 'Dialog'>
  >();
  const [queued, setQueued] = useState(0);
  const open = selection.chosen.filter(({ closed }) => !closed);
  const acknowledgements = selection.chosen.flatMap(acknowledging);
  const onClose = (): void => setAsking(undefined);
  function onDone(): void {
    onClose();
    selection.setAll(false);
    setQueued(0);
  }

  function onSent(): void {
    onDone();
    setQueued(open.length);
  }

  return (
    <>
      <SelectionBar selection={selection}>
        {acknowledgements.length > 0 && (
          <Button
            icon={Eye}
            disabled={acknowledge.isPending}
            onClick={() => acknowledge.mutate(acknowledgements, { onSuccess: onDone })}
          >
            {t('findings.acknowledge')}
          </Button>
        )}
        {open.length > 0 && (
          <>
            {ASKING.map(({ label, icon, Dialog }) => (
              <Button key={label} icon={icon} onClick={() => setAsking({ Dialog, findings: open })}>
                {t(label)}
              </Button>
            ))}
            <SendToCmms findings={open} onDone={onSent} />
          </>
        )}
      </SelectionBar>
      {queued > 0 && (
        <div role="status">
          <Notice>{t('findings.cmms.queued', { count: queued })}</Notice>
        </div>
      )}
      <Failure error={acknowledge.error} />
      {asking && <asking.Dialog findings={asking.findings} {...{ onDone, onClose }} />}
    </>
  );
}
