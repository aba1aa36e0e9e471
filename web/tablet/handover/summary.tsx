import type { ReactNode } from 'react';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { viewHandovers } from './view.ts';
import '../findings/findings.css';

export function HandoverSummary(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { waiting, last } = viewHandovers(useMirror());
  if (waiting.length > 0) return <span className="tile-alert">{t('handover.waiting')}</span>;
  return (
    <span className="muted">
      {last ? t('handover.lastAt', { time: dateTime(last.atMs) }) : t('handover.atShiftChange')}
    </span>
  );
}
