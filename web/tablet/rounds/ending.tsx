import { ArrowDownToLine, CircleDashed, Signature } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { Button } from '../../ui/button.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { TabletPartsContext, useController, useFromAnswers } from './round-context.ts';
import { useCounts } from './use-progress.ts';

/** The dock once no check is in hand. */
export default function Ending(): ReactNode {
  const t = useWords();
  const { answers, checklist, dialog, nextUnanswered } = useController();
  const parts = useContext(TabletPartsContext);
  const finished = useFromAnswers(answers.finished);
  const { asked, answered } = useCounts(checklist.sections);
  const count = asked - answered;
  const progress = count > 0 ? t('ending.left', { count }) : t('ending.complete');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: many signatures scroll, by keyboard too.
    <div className="dock-ending stack" tabIndex={0}>
      <h2>{finished ? t('round.isFinished') : progress}</h2>
      {finished && count > 0 && (
        <p className="row">
          <Badge tone="warn" icon={CircleDashed}>
            {t('round.state.incomplete')}
          </Badge>
          {t('gap.count.unanswered', { total: count })}
        </p>
      )}
      {finished && <p className="muted">{t('ending.changes')}</p>}
      {parts && <parts.Signatures />}
      {!finished && count > 0 && (
        <Button icon={ArrowDownToLine} onClick={nextUnanswered}>
          {t('ending.goBack')}
        </Button>
      )}
      {!finished && parts && (
        <Button look="primary" icon={Signature} onClick={() => dialog.set({ tag: 'finish' })}>
          {t('ending.sign')}
        </Button>
      )}
    </div>
  );
}
