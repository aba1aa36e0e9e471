import type { Rate } from '../../platform/buckets.ts';

const MB = 1_000_000;

/**
 * What one tablet or API token may send, as docs/access.md states it. Each is above the most that a
 * tablet gives back after a restore: 100,000 requests and 1,000 photos.
 */
export const ALLOWANCES = {
  calls: { what: 'calls', atOnce: 10_000, perHour: 72_000 },
  /** Unzipped. */
  data: { what: 'data', atOnce: 200 * MB, perHour: 20 * MB },
  photos: { what: 'photos', atOnce: 2000 * MB, perHour: 50 * MB },
  unnamedPhotos: { what: 'photos that no request names', atOnce: 50 * MB, perHour: 10 * MB },
  /** They are rejected, but the log keeps them whole and for ever. */
  oversized: { what: 'oversized requests', atOnce: 4 * MB, perHour: MB / 10 },
} satisfies Record<string, Rate & { what: string }>;

export type Allowance = keyof typeof ALLOWANCES;
