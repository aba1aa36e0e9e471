import { eq } from 'drizzle-orm';
import type { QueryOf } from '../../../shared/api/endpoint.ts';
import { wordPatterns } from '../../../shared/logbook/search-words.ts';
import {
  type Hit,
  SEARCH_GROUPS,
  type SearchResults,
  type searchSite,
} from '../../../shared/search/api.ts';
import { looseWords } from '../../../shared/search/loosen.ts';
import { excerptOf } from '../../../shared/search/matches.ts';
import { searchable } from '../../../shared/searchable.ts';
import { sites } from '../../core/sites/tables.ts';
import type { Db } from '../../platform/database.ts';
import { catalogue } from '../checklists/catalogue.ts';
import { readRegister } from '../equipment/read-register.ts';
import { findChecks, findMachines } from './names.ts';
import { findingSource, NOTE_SOURCES, type Writing } from './sources.ts';

/** Of findings, and of each kind of note. It bounds a search's time, however old the site is. */
const MAX_READ = 10_000;

interface Match {
  hit: Hit & { atMs: number };
  /** The text to quote: the one with most of the words, unless the title or place says it already. */
  quote: string | undefined;
  /** How many of the words it has. */
  count: number;
}

function withMostWords<Found extends { count: number }>(found: Found[]): Found[] {
  const most = found.reduce((most, { count }) => Math.max(most, count), 0);
  return found.filter(({ count }) => count === most);
}

function closestNames(words: string[], find: (word: string) => Hit[]): Hit[] {
  const byPath = new Map<string, { hit: Hit; count: number }>();
  for (const hit of words.flatMap(find))
    byPath.set(hit.path, { hit, count: 1 + (byPath.get(hit.path)?.count ?? 0) });
  return withMostWords([...byPath.values()]).map(({ hit }) => hit);
}

async function matchesIn(writings: Writing[], typed: string, isLoose: boolean): Promise<Match[]> {
  const patterns = wordPatterns(typed).map((pattern) => new RegExp(pattern));
  const matches: Match[] = [];
  for (const writing of writings) {
    const found = writing.texts.map((text) => {
      const plain = searchable(text);
      return { text, patterns: patterns.filter((pattern) => pattern.test(plain)) };
    });
    const own = new Set(found.flatMap((each) => each.patterns));
    if (own.size === 0) continue;

    const hit = await writing.hit();
    const heading = searchable(`${hit.title ?? ''}\n${hit.place ?? ''}`);
    const count = patterns.filter((pattern) => own.has(pattern) || pattern.test(heading)).length;
    if (!isLoose && count < patterns.length) continue;
    const [best] = found
      .filter(({ text }) => text !== hit.title && text !== hit.place)
      .filter((each) => each.patterns.length > 0 || !hit.kind.endsWith('finding'))
      .sort((a, b) => b.patterns.length - a.patterns.length);
    matches.push({ hit, quote: best?.text, count });
  }
  const isClosed = ({ hit }: Match): number => Number(hit.kind === 'closed_finding');
  return withMostWords(matches).sort(
    (a, b) => isClosed(a) - isClosed(b) || b.hit.atMs - a.hit.atMs,
  );
}

/**
 * A source that gave all that it was asked for may have more. Every source is cut where the first
 * of those ran out, so that a reply covers one stretch of history whole.
 */
function horizonOf(sources: Writing[][], maxRead: number): Writing | undefined {
  return sources
    .flatMap((writings) => (writings.length >= maxRead && writings.at(-1)) || [])
    .sort((a, b) => b.seq - a.seq)[0];
}

/** Call it in a snapshot. */
export async function search(
  db: Db,
  siteId: string,
  { q, limit = 20, before, lang }: QueryOf<typeof searchSite>,
  maxRead = MAX_READ,
): Promise<SearchResults> {
  const none = { total: 0, hits: [] };
  const [site] = await db.select().from(sites).where(eq(sites.id, siteId));
  if (!site || wordPatterns(q).length === 0)
    return { machines: none, checks: none, findings: none, notes: none };

  const scope = {
    db,
    siteId,
    timeZone: site.settings.timeZone,
    versionOf: catalogue(db, siteId, lang),
  };
  const sources: Writing[][] = [];
  for (const source of [findingSource, ...NOTE_SOURCES])
    sources.push(await source(scope, before ?? Number.MAX_SAFE_INTEGER, maxRead));
  const [findings = [], ...notes] = sources;
  const horizon = horizonOf(sources, maxRead);

  async function quoted(writings: Writing[], loose?: string[]): Promise<SearchResults['notes']> {
    const within = writings.filter(({ seq }) => seq >= (horizon?.seq ?? 0));
    const typed = loose?.join(' ') ?? q;
    const matches = await matchesIn(within, typed, !!loose);
    const hits = matches
      .slice(0, limit)
      .map(({ hit, quote }) => ({ ...hit, excerpt: quote && excerptOf(quote, typed) }));
    return { total: matches.length, hits };
  }
  const register = before ? undefined : await readRegister(db, siteId);
  function named(find: typeof findChecks, loose?: string[]): SearchResults['checks'] {
    if (!register) return none;
    const hits = loose ? closestNames(loose, (word) => find(register, word)) : find(register, q);
    return { total: hits.length, hits: hits.slice(0, limit) };
  }
  const resultsOf = async (loose?: string[]): Promise<SearchResults> => ({
    machines: named(findMachines, loose),
    checks: named(findChecks, loose),
    findings: await quoted(findings, loose),
    notes: await quoted(notes.flat(), loose),
    older: horizon && { seq: horizon.seq, atMs: (await horizon.hit()).atMs },
  });
  const hasAny = (results: SearchResults): boolean =>
    SEARCH_GROUPS.some((group) => results[group].total > 0);

  const exact = await resultsOf();
  if (hasAny(exact)) return exact;
  const loose = looseWords(q);
  const closest = await resultsOf(loose);
  return hasAny(closest) ? { ...closest, closest: loose.join(' ') } : exact;
}
