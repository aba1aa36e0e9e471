import type { ReactNode } from 'react';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED } from '../shell/form.tsx';

/** The field `reason`, which a change to a finished round must have. */
export function ReasonInput({ finished }: { finished: boolean }): ReactNode {
  const t = useWords();
  return (
    <Input
      label={t('correction.reason')}
      hint={t(finished ? 'rounds.reasonNeeded' : 'rounds.reasonOptional')}
      name="reason"
      maxLength={500}
      data-autofocus
      {...(finished && FILLED)}
    />
  );
}
