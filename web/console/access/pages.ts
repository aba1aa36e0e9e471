import { Users } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Members } from './members.tsx';
import { ChangePassword } from './password.tsx';

export const accessPages: ConsolePage[] = [
  {
    path: '/people',
    component: Members,
    role: 'admin',
    menu: { group: 'setup', icon: Users, label: 'members.title' },
  },
  { path: '/my-password', component: ChangePassword },
];
