import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Role } from '../../shared/api/endpoint.ts';
import type { Label } from '../../shared/words/words.ts';

export const MENU_GROUPS = ['shift', 'records', 'setup'] as const;

/** A page of the console. Its path, and every link on it, is below /console/sites/{siteId}. */
export interface ConsolePage {
  path: string;
  component: ComponentType;
  /** The least role that may open it; by default any. */
  role?: Role;
  menu?: { group: (typeof MENU_GROUPS)[number]; icon: LucideIcon; label: Label };
}
