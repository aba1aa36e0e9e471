import { ArrowDownToLine, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { deferred } from '../deferred.tsx';
import { CheckList } from './check-list.tsx';
import { Dock } from './dock.tsx';
import { useRoundStrings } from './strings.ts';
import { useCounts } from './use-progress.ts';
import { useTapGuard } from './use-tap-guard.ts';
import { useWalk } from './walk-context.ts';
import './round.css';
import './check.css';
import './dock.css';

const Dialogs = deferred(() => import('./walk-dialogs.tsx'));

function Progress(): ReactNode {
  const t = useRoundStrings();
  return <p className="muted">{t('progress', useCounts(useWalk().checklist.sections))}</p>;
}

interface WalkViewProps {
  back?: ReactNode;
  title: ReactNode;
  actions?: ReactNode;
}

/** A bar, the list of checks, and the dock: below the list in portrait, beside it in landscape. */
export function WalkView({ back, title, actions }: WalkViewProps): ReactNode {
  const t = useRoundStrings();
  const { places, dialog, nextUnanswered } = useWalk();
  const hasKeypad = places.some(({ check }) => check.kind === 'reading');
  return (
    <div className={hasKeypad ? 'walk with-keypad' : 'walk'} {...useTapGuard()}>
      <div className="walk-bar">
        {back}
        <div className="walk-title grow">
          {title}
          <Progress />
        </div>
        <Button icon={ArrowDownToLine} aria-label={t('nextUnanswered')} onClick={nextUnanswered}>
          <span className="when-roomy">{t('nextUnanswered')}</span>
        </Button>
        <Button
          icon={Search}
          aria-label={t('search')}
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
