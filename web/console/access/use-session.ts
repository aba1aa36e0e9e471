import { queryOptions, type UseQueryResult, useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { getSession, type Session } from '../../../shared/access/api.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { byName, toldApart } from '../../../shared/names.ts';
import { call } from '../../api/call.ts';
import { LIVE_MS } from '../api.ts';
import { claimDrafts } from '../drafts.ts';

export function isSignedOut(error: unknown): boolean {
  return error instanceof Problem && error.code === 'signed_out';
}

/** The sign-in form is not polled for: a new try would clear the error, and the form with it. */
function isOpen({ state }: { state: { data: unknown; error: unknown } }): boolean {
  return state.data !== undefined && !isSignedOut(state.error);
}

/** By name, with samples last. Two admins may have given one person's sites the same name. */
function asListed(sites: Session['sites']): Session['sites'] {
  return toldApart(sites, 'name').sort(
    (a, b) => Number(a.sample) - Number(b.sample) || byName(a, b),
  );
}

const SESSION = queryOptions({
  queryKey: [getSession.path],
  async queryFn(): Promise<Session> {
    const session = await call(getSession);
    claimDrafts(session.user.id);
    return { ...session, sites: asListed(session.sites) };
  },
});

/** What `useLiveSession` last heard. */
export function useSession(): UseQueryResult<Session> {
  return useQuery({ ...SESSION, enabled: false });
}

/** Polls, so that an open tab follows a change of role or a removal within seconds. */
export function useLiveSession(): UseQueryResult<Session> {
  const client = useQueryClient();
  const query = useQuery({
    ...SESSION,
    refetchInterval: (query) => isOpen(query) && LIVE_MS,
    refetchOnWindowFocus: (query) => isOpen(query),
  });

  // Whoever signs in next in this tab is shown nothing that was fetched for the last person.
  const userId = isSignedOut(query.error) ? undefined : query.data?.user.id;
  useEffect(() => {
    if (userId) return () => client.removeQueries({ type: 'inactive', predicate: isPageData });
  }, [client, userId]);
  return query;
}

function isPageData({ queryKey: [path] }: { queryKey: readonly unknown[] }): boolean {
  return path !== getSession.path;
}
