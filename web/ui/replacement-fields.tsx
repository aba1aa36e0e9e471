import type { ReactNode } from 'react';
import { readReplacement, type TypedReplacement } from '../../shared/readings/typed-replacement.ts';
import { Input } from './field.tsx';
import { useWords } from './words.ts';

interface ReplacementFieldsProps {
  typed: TypedReplacement;
  /** The new meter's, as far as it has been typed. */
  reading: number | undefined;
  /** The names of the boxes in their form. */
  names?: TypedReplacement;
  onChange(typed: TypedReplacement): void;
}

/** The two numbers of a meter's replacement. Their form cannot be sent while one is at fault. */
export function ReplacementFields(props: ReplacementFieldsProps): ReactNode {
  const { typed, reading, names, onChange } = props;
  const t = useWords();
  const read = readReplacement(typed, reading);
  return (['final', 'start'] as const).map((field) => {
    const fault = 'fault' in read && read.field === field ? t(`meter.fault.${read.fault}`) : '';
    return (
      <Input
        key={field}
        ref={(input) => input?.setCustomValidity(fault)}
        label={t(`meter.field.${field}`)}
        name={names?.[field]}
        inputMode="decimal"
        autoComplete="off"
        maxLength={30}
        aria-invalid={fault !== ''}
        value={typed[field]}
        onChange={({ target }) => onChange({ ...typed, [field]: target.value })}
      />
    );
  });
}
