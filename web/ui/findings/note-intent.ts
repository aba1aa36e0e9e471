import { type Finding, findingAsSeen } from '../../../shared/findings/finding.ts';
import type { Intent } from '../../../shared/protocol/request.ts';

/** What can be done to a finding with a note, and the key of that note's label. */
export const NOTE_LABELS = {
  comment: 'term.comment',
  close: 'findings.closeNote',
  reopen: 'findings.reopenNote',
} as const;
export type NoteKind = keyof typeof NOTE_LABELS;

export interface Remarks {
  note: string;
  photos: string[];
}

export function noteIntent(kind: NoteKind, finding: Finding, remarks: Remarks): Intent {
  return { kind: `finding.${kind}`, body: { ...findingAsSeen(finding), ...remarks } };
}
