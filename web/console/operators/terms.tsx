import type { ReactNode } from 'react';
import type { Operator, OperatorChange } from '../../../shared/operators/api.ts';
import { isInCrew, readCrews } from '../../../shared/operators/crews.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { DATE_LIMITS, FieldGroup, type Fields } from '../shell/form.tsx';
import { useCrews } from './use-crews.ts';

export function termsOf(field: Fields, all: FormData): Pick<OperatorChange, 'crews' | 'endDate'> {
  return { crews: readCrews(all.getAll('crews').join()), endDate: field('endDate') || null };
}

/** An operator's crews and end date, as `termsOf` reads them. */
export function TermsFields({ operator }: { operator?: Operator }): ReactNode {
  const t = useWords();
  const crews = useCrews() ?? [];
  return (
    <>
      {crews.length > 0 && (
        <FieldGroup legend={t('trail.field.crews')}>
          <div className="row">
            {crews.map((crew) => (
              <Tick
                key={crew}
                label={crew}
                name="crews"
                value={crew}
                defaultChecked={isInCrew(operator?.crews, crew)}
              />
            ))}
          </div>
        </FieldGroup>
      )}
      <Input label={t('crews.new')} hint={t('crews.newHint')} name="crews" autoComplete="off" />
      <Input
        label={t('trail.field.endDate')}
        hint={t('operators.endDateHint')}
        name="endDate"
        type="date"
        {...DATE_LIMITS}
        defaultValue={operator?.endDate}
      />
    </>
  );
}
