import type { ReactNode } from 'react';
import { Temporal } from 'temporal-polyfill';
import { Input } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { FILLED, type Fields } from '../shell/form.tsx';

export function termsIn(field: Fields, timeZone: string): { reason: string; untilMs: number } {
  const nextDay = Temporal.PlainDate.from(field('lastDay')).add({ days: 1 });
  return { reason: field('reason'), untilMs: nextDay.toZonedDateTime(timeZone).epochMilliseconds };
}

/** Why something is out of service, and until when. */
export function TermsFields(): ReactNode {
  const t = useWords();
  const { timeZone } = useSite();
  return (
    <>
      <Input label={t('term.reason')} name="reason" maxLength={500} {...FILLED} />
      <Input
        label={t('outages.lastDay')}
        hint={t('outages.lastDayHint', { timeZone })}
        name="lastDay"
        type="date"
        required
        min={Temporal.Now.plainDateISO(timeZone).toString()}
        max="9999-12-30"
      />
    </>
  );
}
