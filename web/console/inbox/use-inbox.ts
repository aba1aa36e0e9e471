import { useQueries, useQueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { getInbox, type Inbox, type InboxItem, MAX_INBOX_PAGE } from '../../../shared/inbox/api.ts';
import { type Reason, worstFirst } from '../../../shared/inbox/need.ts';
import { call } from '../../api/call.ts';
import { useSession } from '../access/use-session.ts';
import { type ConsoleSite, LIVE_MS, useSite } from '../api.ts';

export const INBOX_STEP = 50;

/** For the other sites, of which there may be many, and for the count in the menu. */
const BACKGROUND_MS = 5 * LIVE_MS;

export interface SiteItem {
  site: ConsoleSite;
  item: InboxItem;
}

export interface Inboxes {
  /** Undefined until a site has answered. */
  items: SiteItem[] | undefined;
  counts: Inbox['counts'];
  total: number;
  /** Sites that could not be read. What they last said is still listed. */
  failures: { site: ConsoleSite; error: unknown }[];
  /** Every site has answered at least once. */
  isWhole: boolean;
}

/** The sample's made-up troubles are never mixed with real ones. */
export function useInboxSites(): ConsoleSite[] {
  const site = useSite();
  const sites = useSession().data?.sites ?? [site];
  return site.sample ? [site] : sites.filter(({ sample }) => !sample);
}

async function readFirst(siteId: string, count: number, reason?: Reason): Promise<Inbox> {
  const read = (offset: number): Promise<Inbox> => {
    const limit = Math.min(count - offset, MAX_INBOX_PAGE);
    return call(getInbox, { params: { siteId }, query: { reason, offset, limit } });
  };
  const inbox = await read(0);
  for (let offset = MAX_INBOX_PAGE; offset < Math.min(count, inbox.total); offset += MAX_INBOX_PAGE)
    inbox.items.push(...(await read(offset)).items);
  return inbox;
}

function summed(counts: Inbox['counts']): Inbox['counts'] {
  const sums = new Map<Reason, Inbox['counts'][number]>();
  const worst = counts.toSorted((a, b) => worstFirst({ ...a, sinceMs: 0 }, { ...b, sinceMs: 0 }));
  for (const each of worst) {
    const sum = sums.get(each.reason) ?? { ...each, count: 0 };
    sums.set(each.reason, { ...sum, count: sum.count + each.count });
  }
  return [...sums.values()];
}

/** The worst `count` items of these sites, as one list. */
export function useInboxes(sites: ConsoleSite[], count: number, reason?: Reason): Inboxes {
  const open = useSite();
  const queries = useQueries({
    queries: sites.map(({ id }) => ({
      // Without the count, so that the list stays on screen while more of it is read.
      queryKey: [getInbox.path, count > 0 ? 'list' : 'counts', id, reason],
      queryFn: () => readFirst(id, count, reason),
      refetchInterval: id === open.id && count > 0 ? LIVE_MS : BACKGROUND_MS,
    })),
  });
  const client = useQueryClient();
  useEffect(() => {
    if (count > INBOX_STEP) client.invalidateQueries({ queryKey: [getInbox.path, 'list'] });
  }, [client, count]);
  const read = sites.map((site, index) => ({
    site,
    data: queries[index]?.data,
    error: queries[index]?.error,
  }));
  const all = read.flatMap(({ site, data }) => data?.items.map((item) => ({ site, item })) ?? []);
  // Every site reports the server's own troubles.
  const items = [...new Map(all.map((each) => [each.item.key, each])).values()];
  const counts = summed(read.flatMap(({ data }) => data?.counts ?? []));
  return {
    items: read.some(({ data }) => data)
      ? items.sort((a, b) => worstFirst(a.item, b.item)).slice(0, count)
      : undefined,
    counts,
    total: counts.reduce((sum, each) => sum + each.count, 0),
    failures: read.flatMap(({ site, error }) => (error ? { site, error } : [])),
    isWhole: read.every(({ data }) => data),
  };
}
