import { type ReactNode, useState } from 'react';
import type { Formula } from '../../../shared/checks/formula.ts';
import type { Limits } from '../../../shared/checks/range.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { FieldGroup } from '../shell/form.tsx';
import { asTyped, valuesTyped } from './typed-limits.ts';
import './checklists.css';

/** The range with a change made, and without what is unset. Undefined when no limit is left. */
export function withLimits(range: Limits | undefined, change: Limits): Limits | undefined {
  const { min, max, minExclusive, maxExclusive, minFormula, maxFormula } = { ...range, ...change };
  const [low, high] = [
    minFormula ? { minFormula } : min !== undefined && { min },
    maxFormula ? { maxFormula } : max !== undefined && { max },
  ];
  if (!low && !high) return undefined;
  return {
    ...(low && { ...low, ...(minExclusive && { minExclusive }) }),
    ...(high && { ...high, ...(maxExclusive && { maxExclusive }) }),
  };
}

function textOf(limit: number | undefined): string {
  if (limit === undefined) return '';
  return Number.isFinite(limit) ? asTyped(limit) : '?';
}

/** For limits that may be formulas, which is whatever has a name in brackets. */
interface Relative {
  /** `index` is that of its range. */
  textOf(formula: Formula, index: number): string;
  faultOf(typed: string): string | undefined;
  onChange(end: 'min' | 'max', typed: string): void;
}

interface RangeProps {
  /** Of all the checks that are being edited. */
  ranges: (Limits | undefined)[];
  onChange(change: Limits): void;
  relative?: Relative;
}

/** What is not one clear number is passed on as NaN, so that it cannot be published. */
function Limit({
  end,
  ranges,
  onChange,
  relative,
}: RangeProps & { end: 'min' | 'max' }): ReactNode {
  const t = useWords();
  const texts = ranges.map((range, index) => {
    const formula = range?.[`${end}Formula`];
    return formula && relative ? relative.textOf(formula, index) : textOf(range?.[end]);
  });
  const limits = [...new Set(texts)];
  const [typed, setTyped] = useState((limits.length === 1 && limits[0]) || '');
  const isFormula = (text: string): boolean => /[[［【]/.test(text);
  const [isTyping, setTyping] = useState(false);
  const [first, second] = valuesTyped(typed).map(asTyped);
  const numberFault =
    typed.trim() !== '' && (first === undefined || second !== undefined)
      ? t(second === undefined ? 'range.notNumber' : 'range.twoReadings', { typed, first, second })
      : undefined;
  const fault = relative && isFormula(typed) ? relative.faultOf(typed) : numberFault;
  const isUnclear = fault !== undefined;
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
          if (relative && isFormula(value)) return relative.onChange(end, value);
          const values = valuesTyped(value);
          const read = values.length === 1 ? values[0] : NaN;
          onChange({ [end]: value.trim() === '' ? undefined : read, [`${end}Formula`]: undefined });
        }}
      />
      <Tick
        label={<span className="small">{t(`range.exclusive.${end}`)}</span>}
        disabled={limits.every((each) => each === '')}
        checked={ranges.every((range) => range?.[exclusive])}
        onChange={(event) => onChange({ [exclusive]: event.target.checked })}
      />
      {isUnclear && !isTyping && <Notice tone="alarm">{fault}</Notice>}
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
      {hint && <p className="muted small typed">{hint}</p>}
      <div className="field-pair">
        <Limit end="min" {...props} />
        <Limit end="max" {...props} />
      </div>
    </FieldGroup>
  );
}
