import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { FindingList } from './finding-list.tsx';
import { UntoldNotice } from './untold-notice.tsx';
import { viewFindings } from './view.ts';

export default function FindingsScreen(): ReactNode {
  const t = useWords();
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
        <FindingList findings={open} />
      )}
    </Page>
  );
}
