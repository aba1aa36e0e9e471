import type { ReactNode } from 'react';
import { isCalculated } from '../../../shared/checklists/formulas/links.ts';
import { useSignal } from '../signal.ts';
import { CalculatedDialog } from './calculated-dialog.tsx';
import { CheckDialog } from './check-dialog.tsx';
import { CriticalDialog } from './critical-dialog.tsx';
import { ReasonDialog } from './reason-dialog.tsx';
import { ReplacementDialog } from './replacement-dialog.tsx';
import { useController } from './round-context.ts';
import { SearchDialog } from './search-dialog.tsx';
import { SectionDialog } from './section-dialog.tsx';
import { WipeDialog } from './wipe-dialog.tsx';

export default function RoundDialogs(): ReactNode {
  const { dialog, writer, critical } = useController();
  const open = useSignal(dialog);
  const reasonWanted = useSignal(writer.reasonWanted);
  const criticalAnswers = useSignal(critical);
  const close = (): void => dialog.set(undefined);
  const Details =
    open?.tag === 'check' && isCalculated(open.place.check) ? CalculatedDialog : CheckDialog;
  return (
    <>
      {open?.tag === 'check' && <Details place={open.place} onClose={close} />}
      {open?.tag === 'replaced' && <ReplacementDialog place={open.place} onClose={close} />}
      {open?.tag === 'wipe' && <WipeDialog {...open} onClose={close} />}
      {open?.tag === 'section' && <SectionDialog section={open.section} onClose={close} />}
      {open?.tag === 'search' && <SearchDialog onClose={close} />}
      {reasonWanted && <ReasonDialog {...reasonWanted} />}
      {criticalAnswers.length > 0 && <CriticalDialog answers={criticalAnswers} />}
    </>
  );
}
