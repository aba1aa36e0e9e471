import { useEffect } from 'react';
import { canonicalJson } from '../../../shared/hash.ts';
import { getOversight, getRound, type RoundRecord } from '../../../shared/rounds/api.ts';
import { useApi } from '../api.ts';

/** Polls the round's short summary, and fetches its whole record only when that has changed. */
export function useLiveRecord(roundId: string): { data: RoundRecord | undefined; error: unknown } {
  const params = { roundId };
  const news = useApi(getOversight, { params });
  const { data, error, refetch } = useApi(getRound, { params }, { still: true });
  const behind = news.data && canonicalJson(news.data) !== canonicalJson(data?.oversight);
  const polledAtMs = behind ? news.dataUpdatedAt : undefined;
  useEffect(() => {
    if (polledAtMs) refetch({ cancelRefetch: false });
  }, [polledAtMs, refetch]);
  return { data, error: news.error ?? (behind ? error : null) };
}
