import type { ReactNode } from 'react';
import { useSyncExternalStore } from 'react';
import { LeftBy, NotSavedYet } from './marks.tsx';
import { useOwnDrafts } from './use-own-drafts.ts';

/** Tells whether the operator has a draft of any of these names, and which colleagues have. */
export function useDraftOwners(names: string[]): { own: boolean; leftBy: string[] } {
  const drafts = useOwnDrafts();
  useSyncExternalStore(drafts.everyone.subscribe, drafts.everyone.all);
  return {
    own: names.some((name) => drafts.get(name)),
    leftBy: [...new Set(names.flatMap(drafts.leftBy))],
  };
}

/** A form's line that says whose input in it is not saved. */
export function DraftMarks({ names }: { names: string[] }): ReactNode {
  const { own, leftBy } = useDraftOwners(names);
  return (
    <div className="row">
      <NotSavedYet shown={own} />
      <LeftBy operatorIds={leftBy} />
    </div>
  );
}
