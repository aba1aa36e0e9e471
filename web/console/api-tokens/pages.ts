import { KeyRound } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { ApiTokens } from './api-tokens.tsx';

export const apiTokenPages: ConsolePage[] = [
  {
    path: '/api-tokens',
    component: ApiTokens,
    role: 'admin',
    menu: { group: 'setup', icon: KeyRound, label: 'tokens.title' },
  },
];
