import type { LogbookFilter } from '../../../shared/logbook/api.ts';
import { type LogbookEntry, standing } from '../../../shared/logbook/kinds.ts';
import { marksOf } from '../../../shared/records/marks.ts';
import { trustedTimeMs } from '../../../shared/sync/stamp.ts';
import type { Label } from '../../../shared/words/words.ts';
import { wordsIn } from '../../core/words.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { searchLogbook } from '../logbook/search.ts';
import { readPhoto } from '../photos/photos.ts';
import type { Pieces } from './download.ts';
import type { Scope } from './scope.ts';
import { siteClock } from './site-clock.ts';

/** Keeps an audit download well under the 4 GB that its zip format can hold. */
export const MAX_PHOTO_MEGABYTES = 500;
const STEP_ENTRIES = 500;

const COLUMNS: Label[] = [
  'logbook.when',
  'logbook.what',
  'term.state',
  'column.who',
  'column.tablet',
  'logbook.written',
  'column.receivedAt',
  'column.flags',
  'term.photos',
  'logbook.column.entry',
  'machine.title',
];

/** Without a filter, those of the scope's period. */
async function* entriesIn(
  { db, site, fromMs, toMs }: Scope,
  filter: LogbookFilter = { fromMs, toMs },
): AsyncGenerator<LogbookEntry> {
  let before: number | undefined;
  do {
    const page = await searchLogbook(db, site.id, { ...filter, before, limit: STEP_ENTRIES });
    yield* page.items;
    before = page.next ?? undefined;
  } while (before);
}

/** A row for each revision, so that what was corrected or struck out is there too. */
export async function* logbookCsv(scope: Scope, filter?: LogbookFilter): Pieces {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  yield csvHeader(COLUMNS.map((column) => t(column)));
  for await (const entry of entriesIn(scope, filter)) {
    const rows = entry.revisions.map((revision) => {
      const { happenedAtMs, note, photos, struck, stamp } = revision;
      const state = revision === standing(entry) ? 'logbook.standing' : 'logbook.replaced';
      return csvRow([
        ...[clock.text(happenedAtMs), note, t(struck ? 'logbook.struck' : state)],
        ...[stamp.by.name, stamp.tablet?.name],
        ...[clock.text(trustedTimeMs(stamp)), clock.text(stamp.receivedAtMs)],
        ...[marksOf(stamp, t).join('; '), photos.join(' '), entry.id, entry.place],
      ]);
    });
    yield rows.join('');
  }
}

/** The period's photos that have arrived, newest first, for as long as they fit. */
export async function* logbookPhotos(
  scope: Scope,
): AsyncGenerator<{ sha256: string; jpeg: Uint8Array }> {
  const seen = new Set<string>();
  let bytesLeft = MAX_PHOTO_MEGABYTES * 1e6;
  for await (const { revisions } of entriesIn(scope)) {
    for (const sha256 of revisions.flatMap(({ photos }) => photos)) {
      const jpeg = !seen.has(sha256) && (await readPhoto(scope.db, scope.site.id, sha256));
      seen.add(sha256);
      if (!jpeg) continue;
      bytesLeft -= jpeg.length;
      if (bytesLeft < 0) return;
      yield { sha256, jpeg };
    }
  }
}
