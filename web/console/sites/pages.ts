import { Settings as SettingsIcon } from 'lucide-react';
import type { ConsolePage } from '../page.ts';
import { Settings } from './settings.tsx';

export const sitePages: ConsolePage[] = [
  {
    path: '/settings',
    component: Settings,
    role: 'admin',
    menu: { group: 'setup', icon: SettingsIcon, label: 'site.settings' },
  },
];
