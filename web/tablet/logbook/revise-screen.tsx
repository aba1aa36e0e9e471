import type { ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import { ENTRIES_KEPT } from '../../../shared/logbook/kinds.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Page } from '../shell/page.tsx';
import { Entries } from './entries.tsx';
import { RevisionForm } from './entry-form.tsx';
import { viewLogbook } from './view.ts';

export default function ReviseScreen(): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const { entryId, action } = useParams();
  const entry = viewLogbook(useMirror()).find(({ id }) => id === entryId);
  const strike = action === 'strike';
  const leave = (): void => navigate('/logbook', { replace: true });
  return (
    <Page title={t(strike ? 'logbook.strikeEntry' : 'logbook.correctEntry')} back="/logbook">
      {entry ? (
        <>
          <Entries entries={[entry]} />
          <p>{t('logbook.nothingErased')}</p>
          <RevisionForm revising={{ entry, strike }} onDone={leave} />
        </>
      ) : (
        <Notice>{t('logbook.kept', { count: ENTRIES_KEPT })}</Notice>
      )}
    </Page>
  );
}
