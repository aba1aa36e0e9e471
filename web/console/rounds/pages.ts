import { ClipboardCheck } from 'lucide-react';
import { lazy } from 'react';
import type { ConsolePage } from '../page.ts';
import { RoundList } from './round-list.tsx';
import { RoundPage } from './round-page.tsx';

export const roundPages: ConsolePage[] = [
  {
    path: '/rounds',
    component: RoundList,
    menu: { group: 'shift', icon: ClipboardCheck, label: 'term.rounds' },
  },
  {
    path: '/rounds/blank',
    component: lazy(async () => ({
      default: (await import('./paper/blank-round.tsx')).BlankRound,
    })),
  },
  {
    path: '/rounds/paper',
    role: 'supervisor',
    component: lazy(async () => ({
      default: (await import('./paper/paper-round.tsx')).PaperRound,
    })),
  },
  { path: '/rounds/:roundId', component: RoundPage },
];
