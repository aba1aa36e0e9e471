import type { ReactNode } from 'react';
import type { Advice } from '../../../shared/checklists/checklist.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../context.ts';
import type { Untold } from './view.ts';

export function useCallText(critical?: Advice): string {
  const t = useWords();
  const siteNumber = useSite()?.callNumber;
  const number = critical?.callNumber ?? siteNumber;
  if (critical) return number ? t('critical.call', { number }) : t('critical.tell');
  return number ? t('findings.call', { number }) : t('findings.tell');
}

export function UntoldNotice({
  untold,
  critical,
}: {
  untold?: Untold;
  critical?: Advice;
}): ReactNode {
  const t = useWords();
  return (
    <Notice tone="warn">
      <strong>{t('findings.untold')}</strong>
      {untold && <p>{t(untold === 'new' ? 'findings.untoldNew' : 'findings.untoldWorsened')}</p>}
      <p>{useCallText(critical)}</p>
    </Notice>
  );
}
