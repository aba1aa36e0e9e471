import { and, desc, eq, getTableColumns, gt, inArray, lte, type SQL, sql } from 'drizzle-orm';
import type { Page, PageQuery } from '../../../shared/api/endpoint.ts';
import { EVENT_TYPES, EVENTS } from '../../../shared/events/catalogue.ts';
import type { TrailEntry, TrailQuery } from '../../../shared/records/api.ts';
import type { Label } from '../../../shared/words/words.ts';
import { log } from '../../core/log/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { pager } from '../../platform/page.ts';
import { holdsText } from '../../platform/plain-text.ts';
import { csvHeader, csvRow } from '../../platform/spreadsheet.ts';
import { catalogue } from '../checklists/catalogue.ts';
import type { Pieces } from './download.ts';
import type { Scope } from './scope.ts';
import { siteClock } from './site-clock.ts';
import { stretchOf } from './stretch.ts';
import { trailEntries } from './trail-entries.ts';

/** How much of the log one query may search, so that a rare match ties up no connection. */
const SPAN_EVENTS = 50_000;
const STEP_EVENTS = 500;

const COLUMNS: Label[] = [
  'column.event',
  'column.receivedAt',
  'column.what',
  'column.subject',
  'column.about',
  'column.who',
  'column.tablet',
  'column.outcome',
  'column.flags',
  'column.type',
  'column.hash',
  'column.madeAt',
];

/** Read as text, since an event's data need not be JSON that PostgreSQL can parse. */
const AUTHOR_NAME = String.raw`"by":\{"id":"[^"]*","name":"((?:[^"\\]|\\.)*)"`;
const OBSERVER_NAME = String.raw`"paper":\{"observedAtMs":-?\d+,"observedBy":"((?:[^"\\]|\\.)*)"`;

/** A rejected request may hold anything, and megabytes of it, so it is not read. */
const USABLE_REQUEST = sql<string | null>`case when outcome <> 'rejected' then request end`;

function madeBy(name: string): SQL {
  const asJson = JSON.stringify(name).slice(1, -1);
  const author = sql`substring(${log.data} from ${AUTHOR_NAME}::text)`;
  const observer = sql`substring(${USABLE_REQUEST} from ${OBSERVER_NAME}::text)`;
  return sql`(${holdsText(log.actorName, name)} or ${holdsText(author, asJson)}
    or (${log.actorKind} = 'user' and ${holdsText(observer, asJson)}))`;
}

/** The events that match, newest first, at most `stepEvents` at a time. */
async function* search(
  scope: Scope,
  { kind, who, subject, before = Infinity }: TrailQuery & PageQuery,
  stepEvents: number,
): AsyncGenerator<TrailEntry[]> {
  const versionOf = catalogue(scope.db, scope.site.id);
  const { afterSeq, throughSeq } = await stretchOf(scope);
  const matches = and(
    eq(log.siteId, scope.site.id),
    kind &&
      inArray(
        log.type,
        EVENT_TYPES.filter((type) => EVENTS[type].group === kind),
      ),
    who?.trim() ? madeBy(who.trim()) : undefined,
    subject ? eq(log.subject, subject) : undefined,
  );
  for (let high = Math.min(throughSeq, before - 1); high > afterSeq; ) {
    // A subject's events have an index of their own.
    const low = subject ? afterSeq : Math.max(afterSeq, high - SPAN_EVENTS);
    const events = await scope.db
      .select({ ...getTableColumns(log), request: USABLE_REQUEST })
      .from(log)
      .where(and(matches, gt(log.seq, low), lte(log.seq, high)))
      .orderBy(desc(log.seq))
      .limit(stepEvents);
    if (events.length > 0) yield await trailEntries(scope, versionOf, events);
    high = (events[stepEvents - 1]?.seq ?? low + 1) - 1;
  }
}

export async function trailPage(
  scope: Scope,
  query: TrailQuery & PageQuery,
): Promise<Page<TrailEntry>> {
  const { limit, page } = pager(log.seq, query);
  const entries: TrailEntry[] = [];
  for await (const step of search(scope, query, limit)) {
    if (entries.push(...step) >= limit) break;
  }
  return page(
    entries,
    ({ seq }) => seq,
    (entry) => entry,
  );
}

export async function* trailCsv(scope: Scope, query: TrailQuery): Pieces {
  const t = wordsIn(scope.lang);
  const clock = siteClock(scope.site.timeZone);
  const row = (entry: TrailEntry): string =>
    csvRow([
      ...[entry.seq, clock.text(entry.atMs), t(`event.${entry.type}`)],
      ...[entry.subjectName, entry.about, entry.who, entry.tablet],
      ...[
        entry.outcome && t(`outcome.${entry.outcome}`),
        entry.marks.join('; '),
        entry.type,
        entry.hash,
      ],
      clock.text(entry.madeAtMs ?? entry.atMs),
    ]);
  yield csvHeader(COLUMNS.map((column) => t(column)));
  for await (const entries of search(scope, query, STEP_EVENTS)) yield entries.map(row).join('');
}
