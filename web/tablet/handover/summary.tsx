import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAuthor, useMirror } from '../context.ts';
import { viewHandovers } from './view.ts';
import '../findings/findings.css';

/** For the top of the home screen, so that the incoming operator sees it before starting work. */
export function HandoverNotice(): ReactNode {
  const t = useWords();
  const { operatorId } = useAuthor();
  const unread = viewHandovers(useMirror()).waiting.find(({ from }) => from.id !== operatorId);
  return (
    unread && (
      <Notice tone="warn">
        <div className="row">
          <strong className="grow">{t('handover.from', { name: unread.from.name })}</strong>
          <LinkButton href="/handover">{t('handover.read')}</LinkButton>
        </div>
      </Notice>
    )
  );
}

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
