import { type ReactNode, useState } from 'react';
import { rounded } from '../../../shared/checks/numbers.ts';
import { MAX_UNIT_LENGTH } from '../../../shared/checks/rules.ts';
import { splitOptions } from '../../../shared/import/cells/prompts.ts';
import type { Way } from '../../../shared/import/draft/draft.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { RangeFields, withLimits } from '../checklists/range-fields.tsx';
import { asTyped, valuesTyped } from '../checklists/typed-limits.ts';
import { FieldGroup } from '../shell/form.tsx';

interface Props<Name extends Way['name']> {
  way: Extract<Way, { name: Name }>;
  onChange(way: Way): void;
}

function Limits({ way, onChange }: Props<'own-limits'>): ReactNode {
  const t = useWords();
  return (
    <>
      <RangeFields
        legend={t('import.limits')}
        ranges={[way.normal]}
        onChange={(change) => onChange({ ...way, normal: withLimits(way.normal, change) ?? {} })}
      />
      <Input
        label={t('checklist.field.unit')}
        value={way.unit ?? ''}
        maxLength={MAX_UNIT_LENGTH}
        onChange={({ target }) => onChange({ ...way, unit: target.value })}
      />
      <Tick
        label={t('import.isCritical')}
        checked={way.isCritical ?? false}
        onChange={({ target }) => onChange({ ...way, isCritical: target.checked })}
      />
    </>
  );
}

/** What is not one clear number gives NaN, so that it cannot be published. */
function toleranceOf(typed: string, target: number): number {
  const [, number = '', percent] = /^(?:±|\+\/?-)?(.*?)([%％])?$/.exec(typed.trim()) ?? [];
  const [value = NaN, other] = valuesTyped(number);
  if (other !== undefined) return NaN;
  return Math.abs(percent ? (target * value) / 100 : value);
}

function Tolerance({ way, onChange }: Props<'own-target'>): ReactNode {
  const t = useWords();
  const { target, normal, unit } = way;
  const [typed, setTyped] = useState(
    normal.max === undefined ? '' : asTyped(rounded(normal.max - target)),
  );
  // Around 50%, "5%" is five points, as it is in a sheet.
  const read = (text: string): number =>
    toleranceOf(unit?.startsWith('%') ? text.replace(/[%％]/, '') : text, target);
  return (
    <Input
      label={t('import.tolerance')}
      hint={t('import.toleranceHint', { target })}
      value={typed}
      aria-invalid={typed.trim() !== '' && Number.isNaN(read(typed))}
      onChange={({ target: { value } }) => {
        setTyped(value);
        const by = read(value);
        const around = { min: rounded(target - by), max: rounded(target + by) };
        onChange({ ...way, normal: value.trim() ? around : {} });
      }}
    />
  );
}

function Choice({
  way,
  onChange,
  hasOptions,
}: Props<'own-choice'> & { hasOptions: boolean }): ReactNode {
  const t = useWords();
  const { options, expected } = way;
  const [typed, setTyped] = useState(options.join('/'));
  const tick = (option: string, isGood: boolean): void =>
    onChange({
      ...way,
      expected: options.filter((each) => (each === option ? isGood : expected.includes(each))),
    });
  return (
    <>
      {!hasOptions && (
        <Input
          label={t('checklist.field.options')}
          hint={t('import.optionsHint')}
          value={typed}
          aria-invalid={typed !== '' && options.length < 2}
          onChange={({ target: { value } }) => {
            setTyped(value);
            onChange({ ...way, options: splitOptions(value) });
          }}
        />
      )}
      {options.length > 1 && (
        <FieldGroup legend={t('import.goodAnswers')}>
          {options.map((option) => (
            <Tick
              key={option}
              label={option}
              checked={expected.includes(option)}
              onChange={({ target }) => tick(option, target.checked)}
            />
          ))}
        </FieldGroup>
      )}
    </>
  );
}

/** The fields of a way whose values the supervisor gives. `hasOptions`: the check is a choice already. */
export function WayFields({
  way,
  onChange,
  hasOptions,
}: {
  way: Way;
  onChange(way: Way): void;
  hasOptions: boolean;
}): ReactNode {
  if (way.name === 'own-limits') return <Limits {...{ way, onChange }} />;
  if (way.name === 'own-target') return <Tolerance {...{ way, onChange }} />;
  return way.name === 'own-choice' && <Choice {...{ way, onChange, hasOptions }} />;
}
