import { type ReactNode, useState } from 'react';
import { valuesOf } from '../../../shared/checks/numbers.ts';
import type { Range } from '../../../shared/checks/range.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { FieldGroup } from '../shell/form.tsx';
import './checklists.css';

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
  const t = useWords();
  const limits = [...new Set(ranges.map((range) => range?.[end]))];
  const [typed, setTyped] = useState(textOf(limits.length === 1 ? limits[0] : undefined));
  const [isTyping, setTyping] = useState(false);
  const [first, second] = valuesOf(typed);
  const isUnclear = typed.trim() !== '' && (first === undefined || second !== undefined);
  const exclusive = `${end}Exclusive` as const;
  return (
    <div className="stack tight">
      <Input
        label={t(`range.end.${end}`)}
        value={typed}
        placeholder={limits.length > 1 ? t('editor.differs') : undefined}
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
        label={<span className="small">{t(`range.exclusive.${end}`)}</span>}
        disabled={limits.every((each) => each === undefined)}
        checked={ranges.every((range) => range?.[exclusive])}
        onChange={(event) => onChange({ [exclusive]: event.target.checked })}
      />
      {isUnclear && !isTyping && (
        <Notice tone="alarm">
          {t(second === undefined ? 'range.notNumber' : 'range.twoReadings', {
            typed,
            first,
            second,
          })}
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
    <FieldGroup legend={legend}>
      {hint && <p className="muted small">{hint}</p>}
      <div className="field-pair">
        <Limit end="min" {...props} />
        <Limit end="max" {...props} />
      </div>
    </FieldGroup>
  );
}
