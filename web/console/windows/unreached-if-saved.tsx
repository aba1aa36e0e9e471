import { type ReactNode, useMemo } from 'react';
import type { ChecklistContent } from '../../../shared/checklists/checklist.ts';
import { listSchedules } from '../../../shared/schedules/api.ts';
import type { Plan } from '../../../shared/schedules/schedule.ts';
import { activePlans, unreachedChecks } from '../../../shared/windows/reach.ts';
import { useApi } from '../api.ts';
import { useLatestVersion } from '../checklists/queries.ts';
import { Failure } from '../shell/loaded.tsx';
import { UnreachedNotice } from './unreached.tsx';

interface UnreachedIfSavedProps {
  checklistId: string;
  /** A draft, in place of the latest version. */
  content?: ChecklistContent;
  /** A schedule that is being changed, with its new plan unless it is to stop. */
  change?: { scheduleId: string; plan?: Plan };
}

/** Names the checks that no window would ask, were this change to a checklist or schedule saved. */
export function UnreachedIfSaved(props: UnreachedIfSavedProps): ReactNode {
  const { checklistId, content, change } = props;
  const schedules = useApi(listSchedules);
  const latest = useLatestVersion(checklistId, !content);
  const checklist = content ?? latest.data;
  const others = schedules.data?.filter(({ id }) => id !== change?.scheduleId);
  // As text, so that the windows are worked out again only when a plan has changed.
  const plans = JSON.stringify(
    others ? activePlans(others, checklistId).concat(change?.plan ?? []) : [],
  );
  const checks = useMemo(
    () => (checklist ? unreachedChecks(checklist, JSON.parse(plans)) : []),
    [checklist, plans],
  );
  return (
    <>
      <Failure error={schedules.error ?? latest.error} />
      <UnreachedNotice checks={checks} />
    </>
  );
}
