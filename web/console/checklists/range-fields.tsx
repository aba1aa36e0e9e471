import { type ReactNode, useState } from 'react';
import { valuesOf } from '../../../shared/checks/numbers.ts';
import type { Range } from '../../../shared/checks/range.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import './checklists.css';

const useStrings = defineStrings({
  en: {
    min: 'Lowest',
    max: 'Highest',
    minExclusive: 'Must be above it',
    maxExclusive: 'Must be below it',
    differs: 'Differs',
    notNumber: '"{{typed}}" is not a number. Type one such as 12, -3 or 0.5, without its unit.',
    twoReadings: '"{{typed}}" can be {{first}} or {{second}}. Type the one you mean.',
  },
  zh: {
    min: '下限',
    max: '上限',
    minExclusive: '不含下限值',
    maxExclusive: '不含上限值',
    differs: '各不相同',
    notNumber: '“{{typed}}”不是数字。请输入如 12、-3 或 0.5 的数字，不带单位。',
    twoReadings: '“{{typed}}”可能是 {{first}}，也可能是 {{second}}。请输入您要的那个。',
  },
});

/** The range with a change made, and without what is unset. Undefined when no limit is left. */
export function withLimits(range: Range | undefined, change: Range): Range | undefined {
  const { min, max, minExclusive, maxExclusive } = { ...range, ...change };
  if (min === undefined && max === undefined) return undefined;
  return {
    ...(min !== undefined && { min, ...(minExclusive && { minExclusive }) }),
    ...(max !== undefined && { max, ...(maxExclusive && { maxExclusive }) }),
  };
}

function textOf(limit: number | undefined): string {
  if (limit === undefined) return '';
  return Number.isFinite(limit) ? String(limit) : '?';
}

interface RangeProps {
  /** Of all the checks that are being edited. */
  ranges: (Range | undefined)[];
  onChange(change: Range): void;
}

/** What is not one clear number is passed on as NaN, so that it cannot be published. */
function Limit({ end, ranges, onChange }: RangeProps & { end: 'min' | 'max' }): ReactNode {
  const t = useStrings();
  const limits = [...new Set(ranges.map((range) => range?.[end]))];
  const [typed, setTyped] = useState(textOf(limits.length === 1 ? limits[0] : undefined));
  const [isTyping, setTyping] = useState(false);
  const [first, second] = valuesOf(typed);
  const isUnclear = typed.trim() !== '' && (first === undefined || second !== undefined);
  const exclusive = `${end}Exclusive` as const;
  return (
    <div className="stack tight">
      <Input
        label={t(end)}
        value={typed}
        placeholder={limits.length > 1 ? t('differs') : undefined}
        aria-invalid={isUnclear}
        onFocus={() => setTyping(!isUnclear)}
        onBlur={() => setTyping(false)}
        onChange={({ target: { value } }) => {
          setTyped(value);
          const values = valuesOf(value);
          const read = values.length === 1 ? values[0] : NaN;
          onChange({ [end]: value.trim() === '' ? undefined : read });
        }}
      />
      <Tick
        label={<span className="small">{t(exclusive)}</span>}
        disabled={limits.every((each) => each === undefined)}
        checked={ranges.every((range) => range?.[exclusive])}
        onChange={(event) => onChange({ [exclusive]: event.target.checked })}
      />
      {isUnclear && !isTyping && (
        <Notice tone="alarm">
          {t(second === undefined ? 'notNumber' : 'twoReadings', { typed, first, second })}
        </Notice>
      )}
    </div>
  );
}

export function RangeFields({
  legend,
  hint,
  ...props
}: RangeProps & { legend: string; hint?: string }): ReactNode {
  return (
    <fieldset className="field-group">
      <legend>{legend}</legend>
      {hint && <p className="muted small">{hint}</p>}
      <div className="field-pair">
        <Limit end="min" {...props} />
        <Limit end="max" {...props} />
      </div>
    </fieldset>
  );
}
