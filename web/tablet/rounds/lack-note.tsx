import type { ReactNode } from 'react';
import type { Worked } from '../../../shared/calculations/work-out.ts';
import { lackText } from '../../../shared/checklists/formulas/lack.ts';
import { useWords } from '../../ui/words.ts';

/** Why a calculated reading has no value or, once there is one, why a limit has no number. */
export default function LackNote({
  worked: { value, lack, limitLack },
}: {
  worked: Worked;
}): ReactNode {
  const t = useWords();
  const reason = limitLack && lackText(limitLack, t);
  const text = lack
    ? lackText(lack, t)
    : value && 'reading' in value && reason && t('round.noLimit', { reason });
  return text && <span className="excuse">{text}</span>;
}
