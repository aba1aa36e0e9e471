import { Temporal } from 'temporal-polyfill';
import { refusal } from '../../../shared/api/causes.ts';
import { MAX_PERIOD_DAYS } from '../../../shared/records/api.ts';
import type { Site } from '../../../shared/sites/api.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { readSite } from '../../core/sites/site.ts';
import { wordsIn } from '../../core/words.ts';
import type { Db } from '../../platform/database.ts';
import type { Deps } from '../../platform/deps.ts';
import { longRoundsFiled } from '../windows/long-rounds.ts';

interface Asked {
  from?: string;
  to?: string;
  lang?: Language;
}

/** What a report is of. `db` is the pool, so no connection is held between its steps. */
export interface Scope extends Asked {
  db: Db;
  site: Site;
  lang: Language;
  nowMs: number;
  fromMs: number;
  toMs: number;
  /** By id, the rounds that belong at another time than their window's opening. */
  filed: Map<string, number>;
}

export async function openScope(deps: Deps, siteId: string, asked: Asked): Promise<Scope> {
  const { from, to, lang = 'en' } = asked;
  if (from && to && to < from) throw refusal({ field: 'to', cause: 'before_start' });
  const site = await readSite(deps.db, siteId);
  const startMs = (day: string, days: number): number =>
    Temporal.PlainDate.from(day).add({ days }).toZonedDateTime(site.timeZone).epochMilliseconds;
  const nowMs = deps.now();
  const fromMs = from ? startMs(from, 0) : Number.MIN_SAFE_INTEGER;
  const toMs = to ? startMs(to, 1) : Number.MAX_SAFE_INTEGER;
  const filed = await longRoundsFiled(deps.db, siteId, fromMs, Math.min(toMs, nowMs));
  return { db: deps.db, site, lang, from, to, nowMs, fromMs, toMs, filed };
}

/** For reports that are put together in memory. */
export function openLimitedScope(
  deps: Deps,
  siteId: string,
  asked: Asked & { from: string; to: string },
): Promise<Scope> {
  if (Temporal.PlainDate.from(asked.from).until(asked.to).days >= MAX_PERIOD_DAYS) {
    throw refusal({ field: 'to', cause: 'period_too_long', limit: MAX_PERIOD_DAYS });
  }
  return openScope(deps, siteId, asked);
}

export function captionOf({ site, from = '', to = '', lang }: Scope): string {
  return `${site.name} · ${wordsIn(lang)('report.period', { from, to, zone: site.timeZone })}`;
}
