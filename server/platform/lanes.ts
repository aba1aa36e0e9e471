import pLimit, { type LimitFunction } from 'p-limit';

export type InLane = <T>(lane: string, work: () => Promise<T>) => Promise<T>;

/** A queue for each name, of which `atOnce` run and the rest wait in order. An idle one is dropped. */
export function createLanes(atOnce: number): InLane {
  const lanes = new Map<string, { limit: LimitFunction; size: number }>();
  return (name, work) => {
    const lane = lanes.get(name) ?? { limit: pLimit(atOnce), size: 0 };
    lanes.set(name, lane);
    lane.size++;
    return lane.limit(work).finally(() => {
      if (--lane.size === 0) lanes.delete(name);
    });
  };
}
