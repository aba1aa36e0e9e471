import type { ReactNode } from 'react';
import { useValueText } from '../../ui/answer-text.ts';
import type { ControlProps } from './answer-controls.tsx';
import { useWorked } from './use-worked.ts';

/** It stands where another check has its button, and takes no tap. */
export function CalculatedValue({ place: { check } }: Pick<ControlProps, 'place'>): ReactNode {
  const valueText = useValueText();
  const { value, decimals } = useWorked(check) ?? {};
  return (
    <output className="calculated">{value ? `= ${valueText(value, check, decimals)}` : '–'}</output>
  );
}
