import type { ReactNode } from 'react';
import { standing } from '../../../shared/logbook/kinds.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { viewLogbook } from './view.ts';

export function LogbookSummary(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const [last] = viewLogbook(useMirror());
  const time = last && dateTime(standing(last).happenedAtMs);
  return (
    <span className="muted">{time ? t('logbook.lastAt', { time }) : t('logbook.tileHint')}</span>
  );
}
