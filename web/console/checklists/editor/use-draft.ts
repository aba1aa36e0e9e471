import { useCallback, useEffect, useRef, useState } from 'react';
import type { ChecklistContent } from '../../../../shared/checklists/checklist.ts';
import { type EditorDraft, keepDraft, readDraft } from '../drafts.ts';
import { record, redo, startHistory, undo } from './history.ts';

export type Edit = (
  change: (content: ChecklistContent) => ChecklistContent,
  group?: string,
) => void;

export interface DraftState {
  draft: EditorDraft;
  edit: Edit;
  /** An edit that is not made in the fields. */
  replace(content: ChecklistContent): void;
  undo?(): void;
  redo?(): void;
  /** Rises when the draft changes other than by an edit, so that fields drop what was typed. */
  jumps: number;
  isKept: boolean;
}

/** Keeps each change in the browser as it is made, and follows other tabs on the same draft. */
export function useDraft(key: string, initial: EditorDraft): DraftState {
  const [history, setHistory] = useState(() => startHistory(initial));
  const [jumps, setJumps] = useState(0);
  const [isKept, setKept] = useState(true);
  const draft = history.present;
  const lastKept = useRef(draft);

  useEffect(() => {
    if (draft === lastKept.current) return;
    lastKept.current = draft;
    setKept(keepDraft(key, draft));
  }, [key, draft]);

  useEffect(() => {
    function follow(event: StorageEvent): void {
      const theirs = event.key === key && readDraft(key);
      if (!theirs) return;
      lastKept.current = theirs;
      setHistory((old) => record(old, theirs, 'another tab'));
      setJumps((count) => count + 1);
    }
    addEventListener('storage', follow);
    return () => removeEventListener('storage', follow);
  }, [key]);

  const edit = useCallback<Edit>((change, group) => {
    setHistory((old) =>
      record(old, { ...old.present, content: change(old.present.content) }, group),
    );
  }, []);
  const jump = (step: (old: typeof history) => typeof history) => (): void => {
    setHistory(step);
    setJumps((count) => count + 1);
  };
  return {
    draft,
    edit,
    replace: (content) => jump((old) => record(old, { ...old.present, content }))(),
    undo: history.past.length > 0 ? jump(undo) : undefined,
    redo: history.future.length > 0 ? jump(redo) : undefined,
    jumps,
    isKept,
  };
}
