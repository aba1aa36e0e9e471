import { CalendarClock, Eye, UserRoundCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { listMailedOwners } from '../../../shared/alerts/api.ts';
import { listOwners } from '../../../shared/findings/api.ts';
import { type Finding, isOverdue } from '../../../shared/findings/finding.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay } from '../api.ts';
import { useRequests } from '../requests.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { AssignDialog } from './assign-dialog.tsx';
import { acknowledging } from './intents.ts';

/** Whether it waits for a supervisor to see it, give it an owner or give it a new date. */
export function wantsAction(finding: Finding): boolean {
  return !!finding.attention || isOverdue(finding) || !(finding.closed || finding.assignee);
}

interface TakeActionProps {
  finding: Finding;
  /** It is one of many, so it is short and quiet. */
  inList?: boolean;
}

/** Acknowledges a finding and gives it an owner in two taps, or with a due date in three. */
export function TakeAction({ finding, inList }: TakeActionProps): ReactNode {
  const t = useWords();
  const acknowledge = useRequests();
  // Fetched ahead of the dialog, so that no name moves under a finger.
  useApi(listOwners, undefined, { still: true });
  useApi(listMailedOwners, undefined, { still: true });
  if (!useMay('supervisor') || (finding.closed && !finding.attention)) return null;
  const { attention, assignee, closed } = finding;
  const isLate = isOverdue(finding);
  const settled = assignee || isLate ? 'findings.replan' : 'findings.assign';
  return (
    <>
      <div className="row take-action screen-only">
        {!closed && (
          <DialogButton
            label={t(attention && !inList ? 'findings.acknowledgeAndAssign' : settled)}
            look={wantsAction(finding) && !inList ? 'primary' : undefined}
            icon={isLate ? CalendarClock : UserRoundCheck}
            dialog={(close) => <AssignDialog findings={[finding]} onDone={close} onClose={close} />}
          />
        )}
        {attention && (
          <Button
            look={closed && !inList ? 'primary' : undefined}
            icon={Eye}
            disabled={acknowledge.isPending}
            onClick={() => acknowledge.mutate(acknowledging(finding))}
          >
            {t('findings.acknowledge')}
          </Button>
        )}
      </div>
      <Failure error={acknowledge.error} />
    </>
  );
}
