import type { ReactNode } from 'react';
import type { WindowView } from '../../../shared/windows/window.ts';
import { useWords } from '../../ui/words.ts';
import { LongList } from '../shell/long-list.tsx';
import type { WindowGroups } from './groups.ts';
import { type Skips, WindowCard } from './window-card.tsx';

/** However many tests are coming, the rest of the home screen stays near. */
const SHOWN_COMING = 3;

/** The windows that ask for nothing now. */
export function WindowList({ windows, onSkip }: { windows: WindowGroups } & Skips): ReactNode {
  const t = useWords();
  const card = (window: WindowView): ReactNode => (
    <WindowCard key={window.roundId} {...{ window, onSkip }} />
  );
  return (
    <>
      <LongList title={t('window.next')} items={windows.next}>
        {card}
      </LongList>
      <LongList title={t('window.coming')} items={windows.coming} step={SHOWN_COMING}>
        {card}
      </LongList>
      <LongList title={t('window.recent')} items={windows.recent}>
        {card}
      </LongList>
    </>
  );
}
