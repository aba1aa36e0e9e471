import { type FormEvent, useRef } from 'react';
import type { Cause, KnownFault } from '../../../shared/api/causes.ts';
import { useWords } from '../../ui/words.ts';
import { faultText } from './problem-text.ts';

const BY_TYPE: Record<string, Cause> = {
  email: 'not_email',
  url: 'not_url',
  number: 'not_number',
  time: 'not_time',
  date: 'not_date',
  'datetime-local': 'not_date',
};

function faultOf(control: HTMLInputElement): KnownFault {
  const { validity, type, value, min, max, minLength, maxLength } = control;
  const isNumber = type === 'number';
  if (validity.badInput || validity.typeMismatch) return { cause: BY_TYPE[type] ?? 'wrong_form' };
  if (type === 'checkbox') return { cause: 'unticked' };
  if (type === 'radio' || type === 'select-one') return { cause: 'not_offered' };
  if (value.trim() === '') return { cause: 'empty' };
  if (validity.tooShort) return { cause: 'too_short', limit: minLength };
  if (validity.tooLong) return { cause: 'too_long', limit: maxLength };
  if (validity.rangeUnderflow)
    return isNumber ? { cause: 'too_low', limit: Number(min) } : { cause: 'too_early' };
  if (validity.rangeOverflow)
    return isNumber ? { cause: 'too_high', limit: Number(max) } : { cause: 'too_late' };
  if (validity.stepMismatch && isNumber && !control.step) return { cause: 'not_whole' };
  return { cause: control.name === 'pin' ? 'not_pin' : 'wrong_form' };
}

interface OwnMessages {
  onInvalid(event: FormEvent): void;
  /** A message keeps its field invalid, so call this before the form is checked again. */
  clear(): void;
}

/** A browser's own messages name no field, and are in its language and not the console's. */
export function useOwnMessages(): OwnMessages {
  const t = useWords();
  const given = useRef(new Map<HTMLInputElement, string>());
  return {
    onInvalid({ target }) {
      const control = target as HTMLInputElement;
      if (control.validity.customError) return;
      const label = control.labels?.[0]?.textContent ?? control.getAttribute('aria-label');
      const message = faultText(t, label ?? undefined, faultOf(control));
      control.setCustomValidity(message);
      given.current.set(control, message);
    },
    clear() {
      for (const [control, message] of given.current)
        if (control.validationMessage === message || !control.willValidate)
          control.setCustomValidity('');
      given.current.clear();
    },
  };
}
