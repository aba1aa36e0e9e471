import { ArrowDownToLine, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { typedMeasureOf } from '../../../shared/checklists/value.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { deferred } from '../deferred.tsx';
import { CheckList } from './check-list.tsx';
import { Dock } from './dock.tsx';
import { useController } from './round-context.ts';
import { useCounts } from './use-progress.ts';
import { useTapGuard } from './use-tap-guard.ts';
import './round.css';
import './bar.css';
import './check.css';
import './list-small.css';
import './dock.css';
import './dock-small.css';

const Dialogs = deferred(() => import('./round-dialogs.tsx'));

function Progress(): ReactNode {
  const t = useWords();
  return (
    <p className="muted">{t('round.progress', useCounts(useController().checklist.sections))}</p>
  );
}

interface RoundViewProps {
  back?: ReactNode;
  title: ReactNode;
  operator?: ReactNode;
  actions?: ReactNode;
}

/** A bar, the list of checks, and the dock: below the list in portrait, beside it in landscape. */
export function RoundView({ back, title, operator, actions }: RoundViewProps): ReactNode {
  const t = useWords();
  const { places, dialog, nextUnanswered } = useController();
  const hasKeypad = places.some(({ check }) => typedMeasureOf(check));
  return (
    <div className={hasKeypad ? 'round-layout with-keypad' : 'round-layout'} {...useTapGuard()}>
      <div className="round-bar">
        {back}
        <div className="round-title grow">
          {title}
          <Progress />
        </div>
        {operator}
        <Button
          icon={ArrowDownToLine}
          className="next-unanswered"
          aria-label={t('round.nextUnanswered')}
          onClick={nextUnanswered}
        >
          <span>{t('round.nextUnanswered')}</span>
        </Button>
        <Button
          icon={Search}
          aria-label={t('common.search')}
          onClick={() => dialog.set({ tag: 'search' })}
        />
        {actions}
      </div>
      <CheckList />
      <Dock />
      <Dialogs />
    </div>
  );
}
