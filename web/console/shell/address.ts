import { useCallback } from 'react';
import { useLocation, useSearchParams } from 'wouter';

/** New values for the query. An empty value is left out. */
type Change = Record<string, string>;

export interface Address {
  query: URLSearchParams;
  linkTo(change: Change): string;
  /** Replaces the current history entry. It keeps its identity between renders. */
  go(change: Change): void;
}

function changed(query: URLSearchParams, change: Change): URLSearchParams {
  const entries = Object.entries({ ...Object.fromEntries(query), ...change });
  return new URLSearchParams(entries.filter(([, value]) => value));
}

/** A page's filters and choices, which are kept in the address bar so that every view has a URL. */
export function useAddress(): Address {
  const [path] = useLocation();
  const [query, setQuery] = useSearchParams();
  const go = useCallback(
    (change: Change) => setQuery((old) => changed(old, change), { replace: true }),
    [setQuery],
  );
  return { query, go, linkTo: (change) => `${path}?${changed(query, change)}` };
}
