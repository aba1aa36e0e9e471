import { type ReactNode, useState } from 'react';
import type { CheckOf } from '../../../../shared/checklists/checklist.ts';
import { secondOptionsFor } from '../../../../shared/checklists/second-texts.ts';
import { storable } from '../../../../shared/text.ts';
import { TextArea } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { FieldGroup } from '../../shell/form.tsx';
import { RangeFields, withLimits } from '../range-fields.tsx';
import { SeverityField } from './critical-fields.tsx';
import { type FieldsProps, SharedTick, shared, TextField, toggled } from './fields.tsx';
import { FormulaField, LimitFields } from './formula-fields.tsx';
import { MeterFields } from './meter-fields.tsx';
import { SecondOptions } from './second-language.tsx';

export function ReadingFields({ items, change }: FieldsProps<CheckOf<'reading'>>): ReactNode {
  const t = useWords();
  return (
    <>
      <TextField name="unit" {...{ items, change }} />
      <LimitFields {...{ items, change }} />
      <RangeFields
        legend={t('checklist.field.possible')}
        hint={t('editor.limitsHint.possible')}
        ranges={items.map((check) => check.possible)}
        onChange={(limits) =>
          change((check) => ({ possible: withLimits(check.possible, limits) }), 'possible')
        }
      />
      <SeverityField {...{ items, change }} />
      <MeterFields {...{ items, change }} />
    </>
  );
}

export function CalculatedFields(props: FieldsProps<CheckOf<'calculated'>>): ReactNode {
  return (
    <>
      <FormulaField {...props} />
      <TextField name="unit" {...props} />
      <LimitFields {...props} />
      <SeverityField {...props} />
    </>
  );
}

export function ChoiceFields({ items, change }: FieldsProps<CheckOf<'choice'>>): ReactNode {
  const t = useWords();
  const { value, differs } = shared(items.map((check) => check.options));
  const [typed, setTyped] = useState(value?.join('\n') ?? '');
  // An expected answer whose option was renamed stays in view, and at fault, until it is unticked.
  const answers = new Set(items.flatMap((check) => [...check.options, ...check.expected]));
  return (
    <>
      <TextArea
        label={t('checklist.field.options')}
        hint={t('editor.optionsHint')}
        value={typed}
        placeholder={differs ? t('editor.differs') : undefined}
        onChange={({ target }) => {
          setTyped(target.value);
          const lines = storable(target.value).split('\n');
          const options = lines.map((line) => line.trim()).filter(Boolean);
          change(
            (check) => ({ options, secondOptions: secondOptionsFor(check, options) }),
            'options',
          );
        }}
      />
      <SecondOptions options={value ?? []} {...{ items, change }} />
      <FieldGroup legend={t('checklist.field.expected')}>
        <p className="muted small">{t('editor.expectedHint')}</p>
        <div className="row">
          {[...answers].map((answer) => (
            <SharedTick
              key={answer}
              label={answer}
              states={items
                .filter(({ options, expected }) => [...options, ...expected].includes(answer))
                .map(({ expected }) => expected.includes(answer))}
              onChange={(isOn) =>
                change(({ options, expected }) => ({
                  expected: toggled(expected, answer, isOn && options.includes(answer)),
                }))
              }
            />
          ))}
        </div>
      </FieldGroup>
      <SeverityField {...{ items, change }} />
    </>
  );
}
