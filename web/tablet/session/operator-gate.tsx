import { type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { useLocation } from 'wouter';
import { KeepLanguageContext, useWords } from '../../ui/words.ts';
import { AuthorContext, useRuntime, useSelected } from '../context.ts';
import { useFirstPullDone } from '../shell/use-first-pull.ts';
import { useHoldersLanguage } from './language.ts';
import { useMayWork } from './may-work.ts';
import { ChooseOperator, LanguagePicker, SignedOut } from './screens.ts';
import { type Session, signIn, useSession } from './session.ts';
import { useIdle } from './use-idle.ts';

/** An operator who has handed over may still see that it is sent, and pass the tablet on. */
const OPEN_AFTER_HANDOVER = ['/', '/handover', '/outbox'];

/** Covers the screen and any dialog on it, which stay as they are, half-typed input and all. */
function Lock({ children }: { children: ReactNode }): ReactNode {
  const title = useWords()('session.again');
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike removing, gives the focus back to where the operator was typing.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="dialog"
      aria-label={title}
      onCancel={(event) => event.preventDefault()}
      // A browser lets the second Escape through.
      onClose={() => dialog.current?.showModal()}
    >
      <div className="stack">
        <div className="row dialog-head">
          <h2 className="grow">{title}</h2>
          <LanguagePicker />
        </div>
        {children}
      </div>
    </dialog>
  );
}

function SignedIn({ session, children }: { session: Session; children: ReactNode }): ReactNode {
  const { store } = useRuntime();
  const [address] = useLocation();
  const { operatorId, unverified } = session;
  const author = useMemo(() => ({ operatorId, unverified }), [operatorId, unverified]);
  const idle = useIdle(session);
  // While the replica is being rebuilt, a missing operator may be on its next page.
  const pulled = useFirstPullDone();
  const operator = useSelected((mirror) => mirror.row('operator', operatorId));
  const mayWork = useMayWork();
  const gone = operator ? !mayWork(operator) : pulled;
  const offShift = session.ended === 'shift' && !OPEN_AFTER_HANDOVER.includes(address);

  return (
    <AuthorContext value={author}>
      {children}
      {(idle || gone || offShift) && (
        <Lock>
          <ChooseOperator
            expectedId={session.ended ? undefined : operatorId}
            onChosen={(chosen) => signIn(store, chosen)}
          />
        </Lock>
      )}
    </AuthorContext>
  );
}

/**
 * Whoever signs in stays at the same address, and gets its screen anew. A dialog, half-typed input
 * or a save in progress belongs to the screen before, and so to the operator before.
 */
export function OperatorGate({ children }: { children: ReactNode }): ReactNode {
  const session = useSession();
  const keeper = useHoldersLanguage(session?.operatorId);
  return (
    <KeepLanguageContext value={keeper}>
      {session ? (
        <SignedIn key={session.operatorId} session={session}>
          {children}
        </SignedIn>
      ) : (
        <SignedOut />
      )}
    </KeepLanguageContext>
  );
}
