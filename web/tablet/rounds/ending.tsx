import { ArrowDownToLine, CircleDashed, Signature } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import { Button } from '../../ui/button.tsx';
import { useGapStrings } from '../../ui/gaps.ts';
import { Badge } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { useCounts } from './use-progress.ts';
import { TabletPartsContext, useFromBook, useWalk } from './walk-context.ts';

const useStrings = defineStrings({
  en: {
    finished: 'This round is finished',
    changes: 'A change now needs a reason.',
    complete: 'Every check is answered',
    left_one: '{{count}} check is unanswered',
    left_other: '{{count}} checks are unanswered',
    goBack: 'Go to the first of them',
    sign: 'Sign the round',
  },
  zh: {
    finished: '本次巡检已完成',
    changes: '此后的修改需要填写原因。',
    complete: '所有检查项均已填写',
    left: '还有 {{count}} 项未填写',
    goBack: '前往第一个未填项',
    sign: '签名',
  },
});

/** The dock once no check is in hand. */
export default function Ending(): ReactNode {
  const t = useStrings();
  const gaps = useGapStrings();
  const { book, checklist, dialog, nextUnanswered } = useWalk();
  const parts = useContext(TabletPartsContext);
  const finished = useFromBook(book.finished);
  const { asked, answered } = useCounts(checklist.sections);
  const count = asked - answered;
  const progress = count > 0 ? t('left', { count }) : t('complete');
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: many signatures scroll, by keyboard too.
    <div className="dock-ending stack" tabIndex={0}>
      <h2>{finished ? t('finished') : progress}</h2>
      {finished && count > 0 && (
        <p className="row">
          <Badge tone="warn" icon={CircleDashed}>
            {gaps('incomplete')}
          </Badge>
          {gaps('unanswered', { total: count })}
        </p>
      )}
      {finished && <p className="muted">{t('changes')}</p>}
      {parts && <parts.Signatures />}
      {!finished && count > 0 && (
        <Button icon={ArrowDownToLine} onClick={nextUnanswered}>
          {t('goBack')}
        </Button>
      )}
      {!finished && parts && (
        <Button look="primary" icon={Signature} onClick={() => dialog.set({ tag: 'finish' })}>
          {t('sign')}
        </Button>
      )}
    </div>
  );
}
