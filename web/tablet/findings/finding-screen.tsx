import type { ReactNode } from 'react';
import { useParams } from 'wouter';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { Page } from '../shell/page.tsx';
import FindingDetails from './finding-details.tsx';
import { useShownFinding } from './shown-finding.ts';
import { useFinding } from './use-finding.ts';

export default function FindingScreen(): ReactNode {
  const t = useWords();
  const shown = useShownFinding();
  const { findingId } = useParams<{ findingId: string }>();
  const finding = useFinding(findingId);
  return (
    <Page title={finding ? shown(finding).title : t('term.findings')} back="/findings">
      {finding ? (
        <FindingDetails key={findingId} finding={finding} />
      ) : (
        <Notice>{t('findings.gone')}</Notice>
      )}
    </Page>
  );
}
