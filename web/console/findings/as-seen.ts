import { type Finding, type FindingRef, findingRef } from '../../../shared/findings/finding.ts';
import type { Intent } from '../../../shared/protocol/request.ts';

/** Names a finding as it was on the screen, so that an action leaves later news in the inbox. */
export function asSeen(finding: Finding): { finding: FindingRef; evidenceId?: string } {
  return { finding: findingRef(finding), evidenceId: finding.lastEvidence?.requestId };
}

export function acknowledging(finding: Finding): Intent[] {
  return finding.attention ? [{ kind: 'finding.acknowledge', body: asSeen(finding) }] : [];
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
    intents.push({ kind: 'finding.set_due', body: { ...asSeen(finding), due } });
  if (assignee !== undefined && assignee !== (finding.assignee ?? null))
    intents.push({ kind: 'finding.assign', body: { ...asSeen(finding), assignee } });
  return intents;
}
