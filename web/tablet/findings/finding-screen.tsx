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
  const finding = useFinding(useParams<{ findingId: string }>().findingId);
  return (
    <Page title={finding ? shown(finding).title : t('term.findings')} back="/findings">
      {finding ? <FindingDetails finding={finding} /> : <Notice>{t('findings.gone')}</Notice>}
    </Page>
  );
}
