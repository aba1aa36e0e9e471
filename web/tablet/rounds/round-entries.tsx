import type { ReactNode } from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import type { RoundEntryView } from '../../view/rounds.ts';
import { deferred } from '../deferred.tsx';
import { LeftBy } from '../drafts/marks.tsx';
import { useCheckDraft, useController, useFromAnswers, useTabletAnswers } from './round-context.ts';

const EntryList = deferred(() => import('./entry-list.tsx'));
const UnsavedComment = deferred(() => import('./unsaved-comment.tsx'));

/** Redraws only when one of the chosen entries comes, or changes state. */
function useEntries(chosen: (entry: RoundEntryView) => boolean): RoundEntryView[] {
  const { entries } = useTabletAnswers();
  useFromAnswers(() =>
    entries()
      .filter(chosen)
      .map(({ stamp, state }) => stamp.requestId + state)
      .join(),
  );
  return entries().filter(chosen);
}

/** A section's comments, saved or not, and the last scan of its tag. */
export function SectionEntries({ section }: { section: Section }): ReactNode {
  const { drafts } = useController();
  const typed = useCheckDraft(section)?.typed;
  const entries = useEntries(({ body }) => 'sectionId' in body && body.sectionId === section.id);
  const lastScan = entries.findLast(({ kind }) => kind === 'scan');
  const listed = entries.filter((entry) => entry.kind !== 'scan' || entry === lastScan);
  return (
    <>
      {listed.length > 0 && <EntryList entries={listed} />}
      {typed && <UnsavedComment section={section} typed={typed} />}
      <LeftBy operatorIds={drafts.leftBy(section.id)} />
    </>
  );
}

export function Signatures(): ReactNode {
  const entries = useEntries(({ kind }) => kind === 'sign');
  return entries.length > 0 && <EntryList entries={entries} />;
}
