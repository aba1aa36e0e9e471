import type { ReactNode } from 'react';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../context.ts';
import type { Untold } from './view.ts';

export function useCallText(): string {
  const t = useWords();
  const number = useSite()?.callNumber;
  return number ? t('findings.call', { number }) : t('findings.tell');
}

export function UntoldNotice({ untold }: { untold?: Untold }): ReactNode {
  const t = useWords();
  return (
    <Notice tone="warn">
      <strong>{t('findings.untold')}</strong>
      {untold && <p>{t(untold === 'new' ? 'findings.untoldNew' : 'findings.untoldWorsened')}</p>}
      <p>{useCallText()}</p>
    </Notice>
  );
}
