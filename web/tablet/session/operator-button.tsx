import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useAuthor } from '../context.ts';
import { useOperatorName } from './session.ts';
import { SwitchDialog } from './switch-dialog.tsx';

/** Says in whose name the next tap is saved, and lets someone else take over. */
export function OperatorButton(): ReactNode {
  const t = useWords();
  const name = useOperatorName(useAuthor().operatorId);
  const [switching, setSwitching] = useState(false);
  return (
    <>
      <Button
        icon={UserRound}
        className="operator"
        aria-label={t('session.switchFrom', { name })}
        onClick={() => setSwitching(true)}
      >
        <span>{name}</span>
      </Button>
      {switching &&
        createPortal(<SwitchDialog onClose={() => setSwitching(false)} />, document.body)}
    </>
  );
}
