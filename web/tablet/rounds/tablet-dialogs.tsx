import type { ReactNode } from 'react';
import { useSignal } from '../signal.ts';
import { RoundScanner } from '../tags/round-scanner.tsx';
import { FinishDialog } from './finish-dialog.tsx';
import { useController } from './round-context.ts';

/** The dialogs that the console's preview does not have. */
export default function TabletDialogs(): ReactNode {
  const { dialog } = useController();
  const open = useSignal(dialog)?.tag;
  const close = (): void => dialog.set(undefined);
  return (
    <>
      <RoundScanner />
      {open === 'finish' && <FinishDialog onClose={close} />}
    </>
  );
}
