import { type ReactNode, useState } from 'react';
import type { Check, CheckOf } from '../../../../shared/checklists/checklist.ts';
import type { CheckKind } from '../../../../shared/checks/kinds.ts';
import { storable } from '../../../../shared/text.ts';
import { Select, TextArea } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { RangeFields, withLimits } from '../range-fields.tsx';
import { type FieldsProps, SharedTick, shared, TextField, toggled } from './fields.tsx';

const KINDS: CheckKind[] = ['status', 'reading', 'choice', 'text', 'photo'];

function ReadingFields({ items, change }: FieldsProps<CheckOf<'reading'>>): ReactNode {
  const t = useWords();
  return (
    <>
      <TextField name="unit" {...{ items, change }} />
      {(['normal', 'possible'] as const).map((field) => (
        <RangeFields
          key={field}
          legend={t(`checklist.field.${field}`)}
          hint={t(`editor.limitsHint.${field}`)}
          ranges={items.map((check) => check[field])}
          onChange={(limits) =>
            change((check) => ({ [field]: withLimits(check[field], limits) }), field)
          }
        />
      ))}
      <SharedTick
        label={t('editor.meterLong')}
        states={items.map((check) => check.meter)}
        onChange={(isOn) => change(() => ({ meter: isOn || undefined }))}
      />
    </>
  );
}

function ChoiceFields({ items, change }: FieldsProps<CheckOf<'choice'>>): ReactNode {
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
          change(() => ({ options: lines.map((line) => line.trim()).filter(Boolean) }), 'options');
        }}
      />
      <fieldset className="field-group">
        <legend>{t('checklist.field.expected')}</legend>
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
      </fieldset>
    </>
  );
}

export function CheckFields({
  onKind,
  ...props
}: FieldsProps<Check> & { onKind(kind: CheckKind): void }): ReactNode {
  const t = useWords();
  const kind = shared(props.items.map((check) => check.kind)).value;
  return (
    <>
      <TextField name="label" {...props} />
      <Select
        label={t('checklist.field.kind')}
        hint={kind && t(`editor.kindHint.${kind}`)}
        value={kind ?? ''}
        onChange={(event) => onKind(event.target.value as CheckKind)}
      >
        {!kind && <option value="">{t('editor.differs')}</option>}
        {KINDS.map((each) => (
          <option key={each} value={each}>
            {t(`checklist.kind.${each}`)}
          </option>
        ))}
      </Select>
      {kind === 'reading' && <ReadingFields {...(props as FieldsProps<CheckOf<'reading'>>)} />}
      {kind === 'choice' && <ChoiceFields {...(props as FieldsProps<CheckOf<'choice'>>)} />}
      <TextField name="part" hint={t('editor.partHint')} {...props} />
      <TextField name="location" {...props} />
    </>
  );
}
