import type { Handover } from '../../../shared/handover/handover.ts';
import { handoverRow } from '../../../shared/handover/kinds.ts';
import type { Mirror } from '../../view/mirror.ts';

export interface HandoversView {
  /** Those that nobody has acknowledged, newest first. */
  waiting: Handover[];
  /** The latest that was acknowledged. The current shift began with it. */
  last: Handover | undefined;
}

export function viewHandovers(mirror: Mirror): HandoversView {
  const all = [...mirror.rebased().rows.all(handoverRow).values()].sort((a, b) => b.atMs - a.atMs);
  return {
    waiting: all.filter(({ acknowledged }) => !acknowledged),
    last: all.find(({ acknowledged }) => acknowledged),
  };
}
