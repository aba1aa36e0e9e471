import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { FindingBadges, UntoldBadge } from '../../ui/findings/badges.tsx';
import { useFindingSummary } from '../../ui/findings/entry-text.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { useShownFinding } from './shown-finding.ts';
import { UntoldNotice } from './untold-notice.tsx';
import { viewFindings } from './view.ts';

export default function FindingsScreen(): ReactNode {
  const t = useWords();
  const shown = useShownFinding();
  const summary = useFindingSummary();
  const { open, untold } = useSelected(viewFindings);
  const report = (
    <LinkButton look="primary" icon={Plus} href="/report">
      {t('findings.report')}
    </LinkButton>
  );
  return (
    <Page title={t('term.findings')} back="/" actions={report}>
      {untold.size > 0 && <UntoldNotice />}
      {open.length === 0 ? (
        <Empty title={t('findings.empty')}>{t('findings.emptyHint')}</Empty>
      ) : (
        <ul className="stack">
          {open.map(shown).map((finding) => (
            <li key={finding.id}>
              <LinkButton href={`/findings/${finding.id}`} className="tile tall">
                <span className="stack tight grow">
                  {finding.title}
                  <span className="muted">{summary(finding)}</span>
                  <span className="row">
                    <FindingBadges finding={finding} />
                    {untold.has(finding.id) && <UntoldBadge />}
                  </span>
                </span>
              </LinkButton>
            </li>
          ))}
        </ul>
      )}
    </Page>
  );
}
