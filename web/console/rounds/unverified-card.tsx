import type { ReactNode } from 'react';
import { listUnvouchedRounds } from '../../../shared/rounds/api.ts';
import { roundTimeMs } from '../../../shared/rounds/round.ts';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { usePages } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

export function UnverifiedCard(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { data, error, hasNextPage } = usePages(listUnvouchedRounds, { query: { limit: 20 } });
  const items = data?.map((round) => ({
    key: round.id,
    href: `/rounds/${round.id}`,
    label: round.title,
    detail: [
      ...round.oversight.unvouched.map(({ name }) => name),
      dateTime(roundTimeMs(round)),
    ].join(' · '),
  }));
  return (
    <AttentionCard
      title={t('rounds.unverified')}
      href="/rounds?unverified=yes"
      quiet={t('rounds.noneUnverified')}
      more={hasNextPage}
      {...{ items, error }}
    />
  );
}
