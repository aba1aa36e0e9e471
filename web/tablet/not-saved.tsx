import type { ReactNode } from 'react';
import { Notice } from '../ui/notice.tsx';
import { useWords } from '../ui/words.ts';
import type { NotSavedCause } from '../view/recorder.ts';

export function NotSaved({ cause }: { cause: NotSavedCause }): ReactNode {
  return (
    <Notice tone="alarm">
      <strong>{useWords()('syncState.not_saved')}</strong>
      <p>{useWords()(`notSaved.${cause}`)}</p>
    </Notice>
  );
}
