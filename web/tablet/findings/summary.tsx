import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { viewFindings } from './view.ts';
import './findings.css';

export function FindingsSummary(): ReactNode {
  const t = useWords();
  const { open, untold } = useSelected(viewFindings);
  if (untold.size > 0) return <span className="tile-alert">{t('findings.untold')}</span>;
  return (
    <span className="muted">
      {open.length > 0 ? t('findings.openCount', { count: open.length }) : t('findings.noneOpen')}
    </span>
  );
}
