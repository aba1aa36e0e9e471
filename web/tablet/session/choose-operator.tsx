import { UserRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useLanguage, useWords } from '../../ui/words.ts';
import type { Author } from '../../view/recorder.ts';
import { useSelected } from '../context.ts';
import { PinPad } from './pin-pad.tsx';

interface ChooseOperatorProps {
  onChosen(author: Author): void;
  /** Starts at this operator's PIN. */
  expectedId?: string;
}

/** A name from the list, then its PIN. It needs no signal. */
export function ChooseOperator({ onChosen, expectedId }: ChooseOperatorProps): ReactNode {
  const t = useWords();
  const language = useLanguage();
  const [operatorId, setOperatorId] = useState(expectedId);
  const operators = useSelected((mirror) => mirror.rows('operator'))
    .filter(({ disabled }) => !disabled)
    .sort((a, b) => a.name.localeCompare(b.name, language, { numeric: true }));
  const operator = operators.find(({ id }) => id === operatorId);

  if (operator) {
    return (
      <PinPad
        operator={operator}
        onChosen={onChosen}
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
