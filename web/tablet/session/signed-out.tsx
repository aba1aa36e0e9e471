import type { ReactNode } from 'react';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { KeepOpen } from '../shell/keep-open.tsx';
import { Page } from '../shell/page.tsx';
import { TabletName, TabletNotices } from '../shell/tablet-notices.tsx';
import { useFirstPullDone } from '../shell/use-first-pull.ts';
import { useSignal } from '../signal.ts';
import { ChooseOperator } from './choose-operator.tsx';
import { handedOnBy, signIn, useOperatorName } from './session.ts';

export function SignedOut(): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const pulled = useFirstPullDone();
  const hasOperators = useSelected((mirror) => mirror.rows('operator').length > 0);
  const name = useOperatorName(useSignal(handedOnBy));
  return (
    <Page title={t(name ? 'session.takesOver' : 'session.who')} actions={<LanguagePicker />}>
      <TabletNotices />
      {name && <p role="status">{t('session.handedOn', { name })}</p>}
      {(pulled || hasOperators) && <ChooseOperator onChosen={(chosen) => signIn(store, chosen)} />}
      <KeepOpen />
      <TabletName />
    </Page>
  );
}
