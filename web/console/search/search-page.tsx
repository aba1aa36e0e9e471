import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { MAX_SEARCH_LENGTH } from '../../../shared/logbook/api.ts';
import {
  type Hit,
  MAX_HITS,
  SEARCH_GROUPS,
  type SearchGroup,
  type SearchResults,
  searchSite,
} from '../../../shared/search/api.ts';
import { runsOf } from '../../../shared/search/matches.ts';
import { storable } from '../../../shared/text.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Empty, Notice } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { useAddress } from '../shell/address.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';

/** Of each group, until that group is chosen. */
const FIRST_HITS = 5;

function Marked({ text, typed }: { text: string; typed: string }): ReactNode {
  return runsOf(text, typed).map((run, index) =>
    run.matched ? <mark key={index}>{run.text}</mark> : run.text,
  );
}

function HitLine({ hit, typed }: { hit: Hit; typed: string }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { path, title, place, excerpt, byName, atMs } = hit;
  const kind = t(`siteSearch.kind.${hit.kind}`);
  const facts = [title && atMs !== undefined && kind, byName, atMs !== undefined && dateTime(atMs)];
  return (
    <li>
      <Link href={path} className="stack tight">
        <span>
          <strong>
            <Marked text={title ?? kind} typed={title ? typed : ''} />
          </strong>
          {place && (
            <span className="muted">
              {' '}
              · <Marked text={place} typed={typed} />
            </span>
          )}
        </span>
        {excerpt && (
          <span>
            <Marked text={excerpt} typed={typed} />
          </span>
        )}
        <span className="muted small">{facts.filter(Boolean).join(' · ')}</span>
      </Link>
    </li>
  );
}

interface ResultsProps {
  results: SearchResults;
  typed: string;
  chosen: SearchGroup | undefined;
}

function Results({ results, typed, chosen }: ResultsProps): ReactNode {
  const t = useWords();
  const { linkTo } = useAddress();
  const { date } = useTimeText();
  const found = SEARCH_GROUPS.filter((group) => results[group].total > 0);
  const shown = chosen && found.includes(chosen) ? [chosen] : found;
  return (
    <>
      {found.length === 0 && <Empty title={t('siteSearch.nothing')}>{t('siteSearch.hint')}</Empty>}
      {results.closest && <Notice>{t('siteSearch.closest')}</Notice>}
      {found.length > 1 && (
        <nav className="row search-groups" aria-label={t('siteSearch.groups')}>
          <Link href={linkTo({ in: '' })} aria-current={!chosen}>
            {t('common.all')}
          </Link>
          {found.map((group) => (
            <Link key={group} href={linkTo({ in: group })} aria-current={group === chosen}>
              {t(`siteSearch.group.${group}`)} <strong>{results[group].total}</strong>
            </Link>
          ))}
        </nav>
      )}
      {shown.map((group) => {
        const { total, hits } = results[group];
        const listed = shown.length > 1 ? hits.slice(0, FIRST_HITS) : hits;
        return (
          <section key={group} className="stack">
            <h2>{t('common.aside', { text: t(`siteSearch.group.${group}`), aside: total })}</h2>
            <ul className="card flush search-hits">
              {listed.map((hit) => (
                <HitLine key={hit.path + hit.excerpt + hit.byName} {...{ hit, typed }} />
              ))}
            </ul>
            {listed.length < hits.length ? (
              <div>
                <LinkButton href={linkTo({ in: group })}>{t('common.more')}</LinkButton>
              </div>
            ) : (
              total > hits.length && (
                <p className="muted">{t('siteSearch.narrow', { count: hits.length })}</p>
              )
            )}
          </section>
        );
      })}
      {results.older && (
        <Notice>
          <div className="row spread">
            {t('siteSearch.since', { date: date(results.older.atMs) })}
            <LinkButton href={linkTo({ before: `${results.older.seq}` })}>
              {t('siteSearch.older')}
            </LinkButton>
          </div>
        </Notice>
      )}
    </>
  );
}

export default function SearchPage(): ReactNode {
  const t = useWords();
  const { query } = useAddress();
  // An address may hold anything.
  const q = storable(query.get('q')?.slice(0, MAX_SEARCH_LENGTH) ?? '').trim();
  const before = Number(/^\d{1,15}$/.exec(query.get('before') ?? '')?.[0]) || undefined;
  const chosen = SEARCH_GROUPS.find((group) => group === query.get('in'));
  const results = useApi(
    searchSite,
    { query: { q, before, limit: MAX_HITS, lang: t.language } },
    { still: true, enabled: q !== '' },
  );
  return (
    <>
      <Heading title={t('common.search')} lead={useSite().name} />
      {q ? (
        <Loaded query={results}>
          {(found) => <Results results={found} typed={found.closest ?? q} chosen={chosen} />}
        </Loaded>
      ) : (
        <p className="muted">{t('siteSearch.hint')}</p>
      )}
    </>
  );
}
