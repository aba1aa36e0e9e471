import { ChevronDown, ChevronUp, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { closedAtMs } from '../../../shared/findings/rows.ts';
import { worstFindingsFirst } from '../../../shared/inbox/rule.ts';
import { Button, LinkButton } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { FindingList } from './finding-list.tsx';
import { UntoldNotice } from './untold-notice.tsx';
import { viewFindings } from './view.ts';

function LatelyClosed(): ReactNode {
  const t = useWords();
  const [isShown, setShown] = useState(false);
  const closed = [...useSelected(viewFindings).byId.values()]
    .filter((finding) => finding.closed)
    .sort((a, b) => closedAtMs(b) - closedAtMs(a));
  if (closed.length === 0) return null;
  return (
    <section className="stack">
      <Button
        icon={isShown ? ChevronUp : ChevronDown}
        aria-expanded={isShown}
        onClick={() => setShown(!isShown)}
      >
        {t('findings.latelyClosed', { count: closed.length })}
      </Button>
      {isShown && <FindingList findings={closed} />}
    </section>
  );
}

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
        <FindingList findings={worstFindingsFirst(open)} />
      )}
      <LatelyClosed />
    </Page>
  );
}
