import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../../ui/button.tsx';
import { useAuthor } from '../context.ts';
import { useOperatorName } from './session.ts';
import { useSessionStrings } from './strings.ts';
import { SwitchDialog } from './switch-dialog.tsx';

/** Says in whose name the next tap is saved, and lets someone else take over. */
export function OperatorButton(): ReactNode {
  const t = useSessionStrings();
  const name = useOperatorName(useAuthor().operatorId);
  const [switching, setSwitching] = useState(false);
  return (
    <>
      <Button
        icon={UserRound}
        className="operator"
        aria-label={t('switchFrom', { name })}
        onClick={() => setSwitching(true)}
      >
        <span>{name}</span>
      </Button>
      {switching &&
        createPortal(<SwitchDialog onClose={() => setSwitching(false)} />, document.body)}
    </>
  );
}
