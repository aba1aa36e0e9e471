import type { ReactNode } from 'react';
import { useSignal } from '../signal.ts';
import { CheckDialog } from './check-dialog.tsx';
import { ReasonDialog } from './reason-dialog.tsx';
import { SearchDialog } from './search-dialog.tsx';
import { SectionDialog } from './section-dialog.tsx';
import { useWalk } from './walk-context.ts';

export default function WalkDialogs(): ReactNode {
  const { dialog, writer } = useWalk();
  const open = useSignal(dialog);
  const reasonWanted = useSignal(writer.reasonWanted);
  const close = (): void => dialog.set(undefined);
  return (
    <>
      {open?.tag === 'check' && <CheckDialog place={open.place} onClose={close} />}
      {open?.tag === 'section' && <SectionDialog section={open.section} onClose={close} />}
      {open?.tag === 'search' && <SearchDialog onClose={close} />}
      {reasonWanted && <ReasonDialog {...reasonWanted} />}
    </>
  );
}
