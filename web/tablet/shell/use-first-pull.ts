import { useSelected } from '../context.ts';

/** False after enrolling or a reset, until the replica is whole. */
export function useFirstPullDone(): boolean {
  return useSelected((mirror) => (mirror.link?.caughtUpSeq ?? 0) > 0);
}
