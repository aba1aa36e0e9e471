import { type ReactNode, useState } from 'react';
import type { Measure } from '../../../../shared/checks/rules.ts';
import { Input } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { RangeFields, withLimits } from '../range-fields.tsx';
import { asTyped, valuesTyped } from '../typed-limits.ts';
import { type FieldsProps, SharedTick, shared } from './fields.tsx';

type DialProps = FieldsProps<Measure> & { name: 'multiplier' | 'rollsOverAt' };

/** What is not one clear number above zero is passed on as NaN, so that it cannot be published. */
function DialField({ name, items, change }: DialProps): ReactNode {
  const t = useWords();
  const texts = items.map((check) =>
    check[name] === undefined ? '' : asTyped(check[name]).replace(/NaN|null/, '?'),
  );
  const { value, differs } = shared(texts);
  const [typed, setTyped] = useState(value ?? '');
  return (
    <Input
      label={t(`checklist.field.${name}`)}
      hint={t(`editor.dialHint.${name}`)}
      value={typed}
      placeholder={differs ? t('editor.differs') : undefined}
      aria-invalid={value === '?'}
      onChange={({ target }) => {
        setTyped(target.value);
        const [first = NaN, second] = valuesTyped(target.value);
        const number = first > 0 && second === undefined ? first : NaN;
        change(() => ({ [name]: target.value.trim() ? number : undefined }), name);
      }}
    />
  );
}

const NO_METER = {
  ...{ meter: undefined, perDay: undefined },
  ...{ multiplier: undefined, rollsOverAt: undefined },
};

export function MeterFields({ items, change }: FieldsProps<Measure>): ReactNode {
  const t = useWords();
  return (
    <>
      <SharedTick
        label={t('editor.meterLong')}
        states={items.map((check) => check.meter)}
        onChange={(isOn) => change(() => (isOn ? { meter: true } : NO_METER))}
      />
      {items.every((check) => check.meter) && (
        <>
          <RangeFields
            legend={t('checklist.field.perDay')}
            hint={t('editor.limitsHint.perDay')}
            ranges={items.map((check) => check.perDay)}
            onChange={(limits) =>
              change((check) => ({ perDay: withLimits(check.perDay, limits) }), 'perDay')
            }
          />
          <DialField name="multiplier" {...{ items, change }} />
          <DialField name="rollsOverAt" {...{ items, change }} />
        </>
      )}
    </>
  );
}
