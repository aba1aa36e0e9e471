import type { AppDeps } from '../core/api/route.ts';

/** For a simulated server, whose disk never fills and whose hours pass in no time. */
export const UNLIMITED: Pick<AppDeps, 'room' | 'meter'> = {
  room: { isFull: async () => false, explains: async () => false },
  meter: { count() {}, async admit() {} },
};
