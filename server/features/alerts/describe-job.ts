import type { Job } from '../../../shared/findings/events.ts';
import { dateText } from '../../../shared/time.ts';
import type { Words } from '../../../shared/words/words.ts';

/** For the events of a finding's repair. Those that 0.1.0 wrote have no `finding`. */
export function describeJob(
  { finding }: { finding?: Job },
  { t }: { t: Words },
  id: string,
): { name: string; details: (string | undefined)[]; path: string } {
  const path = `/findings/${id}`;
  if (!finding) return { name: t('findings.finding'), details: [], path };
  const { title, machine, place, severity, assignee, due, workOrder, by, note } = finding;
  return {
    name: title,
    details: [
      machine?.name ?? place,
      t(`alert.severity.${severity}`),
      assignee && t('findings.assignedTo', { name: assignee }),
      due && t('findings.dueOn', { day: dateText(due, t.language) }),
      workOrder && t('findings.workOrderNamed', { number: workOrder.number }),
      by,
      note,
    ],
    path,
  };
}
