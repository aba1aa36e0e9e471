import type { Handover } from '../../../shared/handover/handover.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRows } from '../../view/rows.ts';

export interface HandoversView {
  /** Those that nobody has acknowledged, newest first. */
  waiting: Handover[];
  /** The latest that was acknowledged. The current shift began with it. */
  last: Handover | undefined;
}

export function viewHandovers(mirror: Mirror): HandoversView {
  const all = viewRows(mirror, 'handover').sort((a, b) => b.atMs - a.atMs);
  return {
    waiting: all.filter(({ acknowledged }) => !acknowledged),
    last: all.find(({ acknowledged }) => acknowledged),
  };
}
