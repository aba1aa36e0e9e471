import type { ReactNode } from 'react';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import type { Author } from '../../view/recorder.ts';
import { useRuntime } from '../context.ts';
import { ChooseOperator } from './screens.ts';
import { signIn } from './session.ts';

/** Changes the operator and stays on the screen. Closing it changes nothing. */
export function SwitchDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const { store } = useRuntime();
  const takeOver = (chosen: Author): Promise<void> => signIn(store, chosen).then(onClose);
  return (
    <Dialog title={t('session.takesOver')} onClose={onClose}>
      <ChooseOperator onChosen={takeOver} />
    </Dialog>
  );
}
