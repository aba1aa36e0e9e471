import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { signOut } from '../../../shared/access/api.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { countDrafts, dropDrafts } from '../drafts.ts';
import { FormDialog } from '../shell/form.tsx';
import { isSignedOut } from './use-session.ts';

/** Only the server can end a session, so nothing is dropped until it has. */
async function leave(): Promise<void> {
  try {
    await call(signOut, { timeoutMs: 10_000 });
  } catch (error) {
    if (!isSignedOut(error)) throw error;
  }
  dropDrafts();
  location.assign('/console');
}

/** Asks first if drafts would be lost, and says so if the session could not be ended. */
export function SignOutButton(): ReactNode {
  const t = useWords();
  const [isAsking, setAsking] = useState(false);
  const change = useMutation({ mutationFn: leave, onError: () => setAsking(true) });
  const count = isAsking ? countDrafts() : 0;

  function close(): void {
    setAsking(false);
    change.reset();
  }

  return (
    <>
      <Button
        look="quiet"
        icon={LogOut}
        onClick={() => (countDrafts() > 0 ? setAsking(true) : change.mutate())}
      >
        {t('menu.signOut')}
      </Button>
      {isAsking &&
        createPortal(
          <FormDialog
            title={t('menu.signOut')}
            submitLabel={t(count > 0 ? 'account.discardAndLeave' : 'menu.signOut')}
            danger={count > 0}
            change={change}
            onSubmit={() => change.mutate()}
            onClose={close}
          >
            {count > 0 && <p>{t('account.draftsEnd', { count })}</p>}
            {change.isError && <strong>{t('account.stillSignedIn')}</strong>}
          </FormDialog>,
          document.body,
        )}
    </>
  );
}
