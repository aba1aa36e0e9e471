import type * as z from 'zod';
import type { SiteWrite } from '../../core/log/write-site.ts';

/** What is known of a row that comes back. */
export interface Provenance {
  /** When it last changed before it was lost. */
  asOfMs: number;
  /** It is taken on an admin's word. Such a row only ever fills a gap (R5). */
  unproved?: true;
  /** The tablet that held it, unless it comes by file or through an admin. */
  tabletId?: string;
  /** Set if a restore went back on purpose to before that change: the time of that restore. */
  undoneAtMs?: number;
}

/** How one type of row is taken back (R1). */
export interface Taker<Row> {
  schema: z.ZodType<Row>;
  /** Its key among the needs. */
  need(row: Row): string;
  title(row: Row): string;
  /** Whether an admin should be asked about it, if it cannot be proved. */
  fillsGap(write: SiteWrite, row: Row): Promise<boolean>;
  /** Changes nothing if the site has the row as it is, or a newer one. */
  take(write: SiteWrite, row: Row, provenance: Provenance): Promise<void>;
}
