import { Hourglass, KeyRound, UserCheck, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isDisabledEverywhere, type Operator } from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import { dateText } from '../../../shared/time.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import type { Label } from '../../../shared/words/words.ts';
import { Badge } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';

export const OPERATOR_COLUMNS: Label[] = [
  'term.personName',
  'term.state',
  'trail.field.crews',
  'language.title',
];

type Shown = Omit<Operator, 'id'>;

function State({ disabled, onlyOn, endDate }: Shown): ReactNode {
  const t = useWords();
  const ended = hasEnded({ endDate }, useNow(), useSite().timeZone);
  if (onlyOn) {
    return (
      <>
        <Badge tone="warn" icon={Hourglass}>
          {t('operators.returned')}
        </Badge>
        <div className="muted small">{t('operators.returnedHint')}</div>
      </>
    );
  }
  if (endDate && !disabled) {
    const date = dateText(endDate, t.language);
    return (
      <Badge icon={ended ? UserX : UserCheck}>
        {t(ended ? 'operators.ended' : 'operators.until', { date })}
      </Badge>
    );
  }
  return (
    <Badge icon={disabled ? UserX : UserCheck}>
      {t(disabled ? 'operators.disabled' : 'operators.active')}
    </Badge>
  );
}

export function OperatorCells({ operator }: { operator: Shown }): ReactNode {
  const t = useWords();
  return (
    <>
      <th scope="row">{operator.name}</th>
      <td>
        <State {...operator} />{' '}
        {operator.lacksPin && !isDisabledEverywhere(operator) && (
          <Badge tone="warn" icon={KeyRound}>
            {t('operators.lacksPin')}
          </Badge>
        )}
      </td>
      <td>{t.list(operator.crews ?? [])}</td>
      <td lang={operator.language}>{operator.language && LANGUAGE_NAMES[operator.language]}</td>
    </>
  );
}
