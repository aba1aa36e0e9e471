import type { ReactNode } from 'react';
import { Doorway } from '../../ui/doorway.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

export function CannotStart({ cause }: { cause: 'insecure' | 'storage' }): ReactNode {
  const t = useWords();
  return (
    <Doorway title={t('cannotStart.title')}>
      <Notice tone="alarm">{t(`cannotStart.cause.${cause}`)}</Notice>
    </Doorway>
  );
}
