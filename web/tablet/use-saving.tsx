import { type ReactNode, useState } from 'react';
import type { NotSavedCause } from '../view/recorder.ts';
import { NotSaved } from './not-saved.tsx';

export type Saved = { saved: true } | { saved: false; cause: NotSavedCause };

interface Saving {
  saving: boolean;
  /** The notice to show while the last attempt stands failed (T2). */
  notSaved: ReactNode;
  attempt<Result extends Saved>(save: Promise<Result>): Promise<Result>;
}

export function useSaving(): Saving {
  const [saving, setSaving] = useState(false);
  const [cause, setCause] = useState<NotSavedCause>();
  return {
    saving,
    notSaved: cause && <NotSaved cause={cause} />,
    async attempt(save) {
      setSaving(true);
      const result = await save;
      setSaving(false);
      setCause(result.saved ? undefined : result.cause);
      return result;
    },
  };
}
