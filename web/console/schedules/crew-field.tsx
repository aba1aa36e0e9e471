import type { ReactNode } from 'react';
import { isInCrew, MAX_CREW_LENGTH } from '../../../shared/operators/crews.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useCrews } from '../operators/use-crews.ts';

interface CrewFieldProps {
  crew: string | undefined;
  onChange(crew: string): void;
}

export function CrewField({ crew = '', onChange }: CrewFieldProps): ReactNode {
  const t = useWords();
  const crews = useCrews();
  return (
    <>
      <Input
        label={t('crews.crew')}
        hint={t('crews.scheduleHint')}
        list="crews"
        maxLength={MAX_CREW_LENGTH}
        pattern="[^,;，；、]*"
        autoComplete="off"
        value={crew}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id="crews">
        {crews?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {crews && crew.trim() && !isInCrew(crews, crew) && (
        <Notice tone="info">{t('crews.nobodyIn', { crew })}</Notice>
      )}
    </>
  );
}
