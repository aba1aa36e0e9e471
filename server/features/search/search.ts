import { eq } from 'drizzle-orm';
import type { QueryOf } from '../../../shared/api/endpoint.ts';
import { wordPatterns } from '../../../shared/logbook/search-words.ts';
import type { Hit, SearchResults, searchSite } from '../../../shared/search/api.ts';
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
}

async function matchesIn(writings: Writing[], patterns: RegExp[]): Promise<Match[]> {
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
    if (!patterns.every((pattern) => own.has(pattern) || pattern.test(heading))) continue;
    const [best] = found
      .filter(({ text }) => text !== hit.title && text !== hit.place)
      .filter((each) => each.patterns.length > 0 || !hit.kind.endsWith('finding'))
      .sort((a, b) => b.patterns.length - a.patterns.length);
    matches.push({ hit, quote: best?.text });
  }
  const isClosed = ({ hit }: Match): number => Number(hit.kind === 'closed_finding');
  return matches.sort((a, b) => isClosed(a) - isClosed(b) || b.hit.atMs - a.hit.atMs);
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
  const patterns = wordPatterns(q).map((pattern) => new RegExp(pattern));
  const [site] = await db.select().from(sites).where(eq(sites.id, siteId));
  if (!site || patterns.length === 0)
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

  async function quoted(writings: Writing[]): Promise<SearchResults['notes']> {
    const within = writings.filter(({ seq }) => seq >= (horizon?.seq ?? 0));
    const matches = await matchesIn(within, patterns);
    const hits = matches
      .slice(0, limit)
      .map(({ hit, quote }) => ({ ...hit, excerpt: quote && excerptOf(quote, q) }));
    return { total: matches.length, hits };
  }
  const first = (hits: Hit[]): SearchResults['checks'] => ({
    total: hits.length,
    hits: hits.slice(0, limit),
  });

  const register = before ? undefined : await readRegister(db, siteId);
  return {
    machines: register ? first(findMachines(register, q)) : none,
    checks: register ? first(findChecks(register, q)) : none,
    findings: await quoted(findings),
    notes: await quoted(notes.flat()),
    older: horizon && { seq: horizon.seq, atMs: (await horizon.hit()).atMs },
  };
}
