import type { SiteWrite } from '../../core/log/write-site.ts';

export interface Named {
  id: string;
  name: string;
}

/** Brings along what is held under a person's old name, in the same write. Null if they have left. */
export type FollowName = (write: SiteWrite, person: Named, name: string | null) => Promise<void>;
