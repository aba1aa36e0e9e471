import { Users } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Operators } from './operators.tsx';

export const operatorPages: ConsolePage[] = [
  {
    path: '/operators',
    component: Operators,
    menu: { group: 'setup', icon: Users, label: 'operators.title' },
  },
];
