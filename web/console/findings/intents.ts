import { type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import type { Intent } from '../../../shared/protocol/request.ts';

export function acknowledging(finding: Finding): Intent[] {
  return finding.attention ? [{ kind: 'finding.acknowledge', body: findingAsSeen(finding) }] : [];
}

/** Null takes a field away, and one that is left out stays as it is. */
export interface Plan {
  assignee?: string | null;
  due?: string | null;
}

/** The date goes first, so that the event which tells of the owner has it too. */
export function planning(finding: Finding, { assignee, due }: Plan): Intent[] {
  const intents = acknowledging(finding);
  if (due !== undefined && due !== (finding.due ?? null))
    intents.push({ kind: 'finding.set_due', body: { ...findingAsSeen(finding), due } });
  if (assignee !== undefined && assignee !== (finding.assignee ?? null))
    intents.push({ kind: 'finding.assign', body: { ...findingAsSeen(finding), assignee } });
  return intents;
}

/** The owners that `assignee` would replace, who were not there when the findings were `shown`. */
export function unseenOwners(
  shown: Finding[],
  now: Finding[],
  assignee: Plan['assignee'],
): string[] {
  if (assignee === undefined) return [];
  const unseen = now.flatMap(({ assignee: owner }, at) =>
    owner && owner !== assignee && owner !== shown[at]?.assignee ? owner : [],
  );
  return [...new Set(unseen)];
}
