import type { ReactNode } from 'react';
import { getRaisedFindings } from '../../../shared/findings/api.ts';
import { FindingBadges } from '../../ui/findings/badges.tsx';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { AttentionCard } from '../shell/attention-card.tsx';

/** The findings that no supervisor has acted on since they opened or worsened. */
export function FindingsCard(): ReactNode {
  const t = useWords();
  const summary = useFindingSummary();
  const { data, error } = useApi(getRaisedFindings);
  const items = data?.pressing.map((finding) => ({
    key: finding.id,
    href: `/findings/${finding.id}`,
    label: finding.title,
    detail: summary(finding),
    badges: <FindingBadges finding={finding} />,
  }));
  return (
    <AttentionCard
      title={t('findings.raisedTitle')}
      href="/findings?status=raised"
      quiet={t('findings.noneRaised')}
      total={data?.count}
      {...{ items, error }}
    />
  );
}
