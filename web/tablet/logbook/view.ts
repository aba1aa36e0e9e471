import { standing } from '../../../shared/logbook/kinds.ts';
import type { Mirror } from '../../view/mirror.ts';
import type { RowView } from '../../view/rebase.ts';
import { viewRows } from '../../view/rows.ts';

export type EntryView = RowView<'logbook'>;

/** Every entry that this tablet has, sent or not, the last to happen first. */
export function viewLogbook(mirror: Mirror): EntryView[] {
  return viewRows(mirror, 'logbook').sort((a, b) => {
    const [first, second] = [standing(a), standing(b)];
    return second.happenedAtMs - first.happenedAtMs || second.stamp.atMs - first.stamp.atMs;
  });
}
