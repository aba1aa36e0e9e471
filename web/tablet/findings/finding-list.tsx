import type { ReactNode } from 'react';
import type { Finding } from '../../../shared/findings/finding.ts';
import { LinkButton } from '../../ui/button.tsx';
import { FindingBadges, UntoldBadge } from '../../ui/findings/badges.tsx';
import { useFindingSummary, useWordText } from '../../ui/findings/entry-text.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { RETURNS } from '../shell/page.tsx';
import { useShownFinding } from './shown-finding.ts';
import { viewFindings } from './view.ts';
import './findings.css';

export function FindingList({ findings }: { findings: Finding[] }): ReactNode {
  const t = useWords();
  const shown = useShownFinding();
  const summary = useFindingSummary();
  const wordText = useWordText();
  const { untold } = useSelected(viewFindings);
  return (
    <ul className="stack">
      {findings.map(shown).map((finding) => (
        <li key={finding.id}>
          <LinkButton href={`/findings/${finding.id}`} state={RETURNS} className="tile tall">
            <span className="stack tight grow">
              {finding.title}
              <span className="muted">{summary(finding)}</span>
              {finding.lastWord && !finding.closed && (
                <span className="typed finding-word">{wordText(finding.lastWord)}</span>
              )}
              {finding.closed && (
                <span className="muted">
                  {t('findings.closedBy', { name: finding.closed.stamp.by.name })}
                  {` · ${finding.closed.note}`}
                </span>
              )}
              <span className="row">
                <FindingBadges finding={finding} />
                {untold.has(finding.id) && <UntoldBadge />}
              </span>
            </span>
          </LinkButton>
        </li>
      ))}
    </ul>
  );
}
