import { MAX_LOGBOOK_IDS, type Sheet } from '../../../shared/handover/handover.ts';
import { standing } from '../../../shared/logbook/kinds.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Mirror } from '../../view/mirror.ts';
import { viewRows } from '../../view/rows.ts';
import { viewHandovers } from '../handover/view.ts';
import { type EntryView, viewLogbook } from './view.ts';

type LogbookPart = NonNullable<Sheet['logbook']>;

/**
 * The entries that no acknowledged handover has shown as they now stand. It goes by ids and not by
 * time, so an entry that is late, back-dated or corrected is on the next sheet whatever the clocks say.
 */
export function gatherLogbook(mirror: Mirror): LogbookPart {
  const handedOver = new Set(
    viewRows(mirror, 'handover').flatMap(({ acknowledged, sheet: { logbook } }) =>
      acknowledged && logbook ? [...logbook.ids, ...logbook.earlierIds] : [],
    ),
  );
  const all = viewLogbook(mirror).map((entry) => standing(entry).stamp.requestId);
  const news = all.filter((id) => !handedOver.has(id));
  const ids = news.slice(0, MAX_LOGBOOK_IDS);
  const earlierIds = all.filter((id) => handedOver.has(id)).slice(0, MAX_LOGBOOK_IDS - ids.length);
  return { ids, total: news.length, earlierIds };
}

/** Entries that were written before the last handover, and reached its tablet too late to be on it. */
export function missedEntries(mirror: Mirror): EntryView[] {
  const { last } = viewHandovers(mirror);
  if (!last) return [];
  return entriesOnSheet(mirror, gatherLogbook(mirror)).filter(
    (entry) => trustedTimeMs(standing(entry).stamp) < last.atMs,
  );
}

/** Those of a sheet's entries that this tablet has, in the order in which they happened. */
export function entriesOnSheet(mirror: Mirror, { ids }: LogbookPart): EntryView[] {
  const named = new Set(ids);
  return viewLogbook(mirror)
    .filter(({ revisions }) => revisions.some(({ stamp }) => named.has(stamp.requestId)))
    .reverse();
}
