import type { ReactNode } from 'react';
import { LanguageSwitch } from '../../ui/language-switch.tsx';
import { useRuntime, useSelected } from '../context.ts';
import { KeepOpen } from '../shell/keep-open.tsx';
import { Page } from '../shell/page.tsx';
import { TabletName, TabletNotices } from '../shell/tablet-notices.tsx';
import { useFirstPullDone } from '../shell/use-first-pull.ts';
import { useSignal } from '../signal.ts';
import { ChooseOperator } from './choose-operator.tsx';
import { handedOnBy, signIn, useOperatorName } from './session.ts';
import { useSessionStrings } from './strings.ts';

export function SignedOut(): ReactNode {
  const t = useSessionStrings();
  const { store } = useRuntime();
  const pulled = useFirstPullDone();
  const hasOperators = useSelected((mirror) => mirror.rows('operator').length > 0);
  const name = useOperatorName(useSignal(handedOnBy));
  return (
    <Page title={t(name ? 'takesOver' : 'who')} actions={<LanguageSwitch />}>
      <TabletNotices />
      {name && <p role="status">{t('handedOn', { name })}</p>}
      {(pulled || hasOperators) && <ChooseOperator onChosen={(chosen) => signIn(store, chosen)} />}
      <KeepOpen />
      <TabletName />
    </Page>
  );
}
