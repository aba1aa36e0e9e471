import type { ReactNode } from 'react';
import { type CriticalAdvice, instructionIn } from '../../../shared/checklists/critical.ts';
import { Notice } from '../notice.tsx';
import { useWords } from '../words.ts';

interface CriticalNoticeProps {
  advice: CriticalAdvice;
  /** The site's, for a checklist that gives none. */
  siteNumber: string | undefined;
}

/** What the supervisor wants done about a critical answer, and whom to call. */
export function CriticalNotice({ advice, siteNumber }: CriticalNoticeProps): ReactNode {
  const t = useWords();
  const instruction = instructionIn(advice, t.language);
  const number = advice.callNumber ?? siteNumber;
  return (
    <Notice tone="alarm">
      <div className="stack tight">
        {instruction && <p className="typed">{instruction}</p>}
        <strong>{number ? t('critical.call', { number }) : t('critical.tell')}</strong>
      </div>
    </Notice>
  );
}
