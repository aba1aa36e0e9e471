import type { ReactNode } from 'react';
import { Notice } from '../ui/notice.tsx';
import { useWords } from '../ui/words.ts';
import type { NotSavedCause } from '../view/recorder.ts';

export function NotSaved({ cause }: { cause: NotSavedCause }): ReactNode {
  const t = useWords();
  return (
    <Notice tone="alarm">
      <strong>{t('syncState.not_saved')}</strong>
      <p>{t(`notSaved.${cause}`)}</p>
    </Notice>
  );
}
