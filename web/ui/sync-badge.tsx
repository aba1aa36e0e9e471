import { Ban, CircleCheck, CloudUpload, OctagonX, Split, Tablet } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SyncState } from '../view/answer-view.ts';
import { Badge } from './notice.tsx';
import { useWords } from './words.ts';

const LOOKS = {
  on_tablet: { icon: Tablet, tone: 'info' },
  sending: { icon: CloudUpload, tone: 'info' },
  confirmed: { icon: CircleCheck, tone: 'quiet' },
  conflict: { icon: Split, tone: 'warn' },
  rejected: { icon: Ban, tone: 'alarm' },
  not_saved: { icon: OctagonX, tone: 'alarm' },
} as const;

/** Each state has its own word and shape (T3). */
export function SyncBadge({ state }: { state: SyncState | 'not_saved' }): ReactNode {
  return <Badge {...LOOKS[state]}>{useWords()(`syncState.${state}`)}</Badge>;
}
