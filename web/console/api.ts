import {
  type InfiniteData,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQuery,
  useQueryClient,
} from '@tanstack/react-query';
import { createContext, useContext, useRef } from 'react';
import type { Session } from '../../shared/access/api.ts';
import {
  allows,
  type Endpoint,
  type Page,
  type ParamsOf,
  type ResultOf,
  type Role,
} from '../../shared/api/endpoint.ts';
import { PROBLEMS, Problem } from '../../shared/api/problems.ts';
import { type CallInput, call, Unreachable } from '../api/call.ts';
import { AfterLostReply } from './shell/problem-text.ts';

/** Often enough that a round is seen to fill within five seconds. */
export const LIVE_MS = 3000;

export type ConsoleSite = Session['sites'][number];
export const SiteContext = createContext<ConsoleSite | undefined>(undefined);

export function useSite(): ConsoleSite {
  const site = useContext(SiteContext);
  if (!site) throw new Error('This page is outside a site');
  return site;
}

export function useMay(role: Role): boolean {
  return allows(useSite().role, role);
}

/** The open site's id is filled in. */
export type Input<E extends Endpoint> = Pick<CallInput<E>, 'query' | 'body' | 'timeoutMs'> & {
  params?: Omit<ParamsOf<E>, 'siteId'>;
};

export function useWithSite(): <E extends Endpoint>(input?: Input<E>) => CallInput<E> {
  const siteId = useContext(SiteContext)?.id;
  return <E extends Endpoint>(input?: Input<E>) =>
    ({ ...input, params: { siteId, ...input?.params } }) as CallInput<E>;
}

/** Polls while its page is in view, unless `still` is set. */
export function useApi<E extends Endpoint>(
  endpoint: E,
  input?: Input<E>,
  { still = false, enabled = true } = {},
): UseQueryResult<ResultOf<E>> {
  const full = useWithSite()(input);
  return useQuery({
    queryKey: [endpoint.path, full],
    queryFn: () => call(endpoint, full),
    refetchInterval: still ? false : LIVE_MS,
    refetchOnWindowFocus: !still,
    enabled,
  });
}

type ItemOf<E extends Endpoint> = ResultOf<E> extends Page<infer Item> ? Item : never;

/** A paged list, with the pages fetched so far joined into one. */
export function usePages<E extends Endpoint>(
  endpoint: E,
  input?: Input<E>,
  { everyMs = LIVE_MS } = {},
): UseInfiniteQueryResult<ItemOf<E>[]> {
  const full = useWithSite()(input);
  return useInfiniteQuery({
    queryKey: [endpoint.path, 'pages', full],
    queryFn: ({ pageParam: before }) =>
      call(endpoint, {
        ...full,
        query: { ...(full.query as object | undefined), before },
      } as CallInput<E>) as Promise<Page<ItemOf<E>>>,
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page.next,
    select: ({ pages }: InfiniteData<Page<ItemOf<E>>>) => pages.flatMap((page) => page.items),
    refetchInterval: everyMs,
  });
}

/** A mutation that stays pending until every query on the page has been refetched. */
export function useChange<Given, Result>(
  change: (given: Given) => Promise<Result>,
): UseMutationResult<Result, Error, Given> {
  const client = useQueryClient();
  const lostReply = useRef(false);

  async function mutationFn(given: Given): Promise<Result> {
    try {
      const result = await change(given);
      lostReply.current = false;
      return result;
    } catch (error) {
      lostReply.current ||= error instanceof Unreachable;
      // What is in the way, or has gone, may be the earlier try's own work.
      const clashes = error instanceof Problem && [404, 409].includes(PROBLEMS[error.code].status);
      if (!clashes || !lostReply.current) throw error;
      await client.invalidateQueries();
      throw new AfterLostReply(error.message, { cause: error });
    }
  }
  return useMutation({ mutationFn, onSuccess: () => client.invalidateQueries() });
}

/** A change that is one call. */
export function useAction<E extends Endpoint>(
  endpoint: E,
): UseMutationResult<ResultOf<E>, Error, Input<E>> {
  const withSite = useWithSite();
  return useChange((input: Input<E>) => call(endpoint, withSite(input)));
}
