import { UserRound } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { byName } from '../../../shared/names.ts';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { Author } from '../../view/recorder.ts';
import { useRuntime, useSelected } from '../context.ts';
import { keepOperatorLanguage, signingIn, useOperatorLanguage } from './language.ts';
import { useMayWork } from './may-work.ts';
import { PinPad } from './pin-pad.tsx';

interface ChooseOperatorProps {
  onChosen(author: Author): void;
  /** Starts at this operator's PIN. */
  expectedId?: string;
}

/** A name from the list, then its PIN. It needs no signal. */
export function ChooseOperator({ onChosen, expectedId }: ChooseOperatorProps): ReactNode {
  const t = useWords();
  const { store, mirror } = useRuntime();
  const [operatorId, setOperatorId] = useState(expectedId);
  const mayWork = useMayWork();
  const operators = useSelected((mirror) => mirror.rows('operator'))
    .filter(mayWork)
    .sort(byName);
  const operator = operators.find(({ id }) => id === operatorId);

  const hasOwnLanguage = useOperatorLanguage(operatorId) !== undefined;
  useEffect(() => {
    // A language picked at the list of names passes only to an operator who has none yet.
    const before = signingIn.get();
    const picked = before?.operatorId || hasOwnLanguage ? undefined : before?.picked;
    signingIn.set({ operatorId, picked });
  }, [operatorId, hasOwnLanguage]);
  useEffect(() => () => signingIn.set(undefined), []);

  function signIn(author: Author): void {
    const picked = signingIn.get()?.picked;
    if (picked) keepOperatorLanguage(store, mirror.current(), author.operatorId, picked);
    onChosen(author);
  }

  if (operator) {
    return (
      <PinPad
        operator={operator}
        onChosen={signIn}
        onSomeoneElse={() => setOperatorId(undefined)}
      />
    );
  }
  if (operators.length === 0)
    return <Empty title={t('session.noOperators')}>{t('session.noOperatorsAdvice')}</Empty>;
  return (
    <div className="tiles">
      {operators.map(({ id, name }) => (
        <Button key={id} icon={UserRound} className="tile" onClick={() => setOperatorId(id)}>
          {name}
        </Button>
      ))}
    </div>
  );
}
