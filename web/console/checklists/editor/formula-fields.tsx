import { createContext, type ReactNode, useContext, useState } from 'react';
import { type Check, type CheckOf, checkName } from '../../../../shared/checklists/checklist.ts';
import { BANDS } from '../../../../shared/checklists/formulas/links.ts';
import { nameIn, type Scope } from '../../../../shared/checklists/formulas/names.ts';
import { MAX_TYPED_LENGTH, parseFormula } from '../../../../shared/checklists/formulas/parse.ts';
import { formulaText } from '../../../../shared/checklists/formulas/print.ts';
import { placesByCheck, type Sections } from '../../../../shared/checklists/places.ts';
import { measureOf } from '../../../../shared/checklists/value.ts';
import { type Formula, MAX_STEPS } from '../../../../shared/checks/formula.ts';
import type { Limits } from '../../../../shared/checks/range.ts';
import { Button } from '../../../ui/button.tsx';
import { Input } from '../../../ui/field.tsx';
import { Notice } from '../../../ui/notice.tsx';
import { useWords } from '../../../ui/words.ts';
import { RangeFields, withLimits } from '../range-fields.tsx';
import { type FieldsProps, shared } from './fields.tsx';

/** The draft, in which a formula's names are looked up. */
export const SectionsContext = createContext<Sections>({ sections: [] });

/** One text serves many checks: each reads its names in its own section. */
interface Formulas {
  scopeOf(check: Check): Scope;
  textOf(check: Check, formula: Formula): string;
  /** What cannot be read is an empty formula, so that it cannot be published. */
  read(check: Check, typed: string): Formula;
  /** Why any of these checks cannot read it. */
  faultOf(checks: Check[], typed: string): string | undefined;
}

function useFormulas(): Formulas {
  const t = useWords();
  const places = placesByCheck(useContext(SectionsContext));
  const scopeOf = ({ id }: Check): Scope => ({
    checks: places.get(id)?.section.checks ?? [],
    ownId: id,
  });
  return {
    scopeOf,
    textOf: (check, formula) => formulaText(formula, scopeOf(check)),
    read(check, typed) {
      const read = parseFormula(typed, scopeOf(check));
      return Array.isArray(read) ? read : [];
    },
    faultOf(checks, typed) {
      const unread = checks
        .map((check) => parseFormula(typed, scopeOf(check)))
        .find((read) => 'fault' in read);
      return unread && t(`formula.fault.${unread.fault}`, { text: unread.text, most: MAX_STEPS });
    },
  };
}

export function FormulaField({ items, change }: FieldsProps<CheckOf<'calculated'>>): ReactNode {
  const t = useWords();
  const { scopeOf, textOf, read, faultOf } = useFormulas();
  const { value, differs } = shared(
    items.map((check) => (check.formula.length > 0 ? textOf(check, check.formula) : '')),
  );
  const [typed, setTyped] = useState(value ?? '');
  const [isTyping, setTyping] = useState(false);
  const fault = typed.trim() === '' ? undefined : faultOf(items, typed);
  const scope = items[0] && scopeOf(items[0]);

  function type(text: string): void {
    setTyped(text);
    change((check) => ({ formula: read(check, text) }), 'formula');
  }

  return (
    <div className="stack tight">
      <Input
        label={t('checklist.field.formula')}
        hint={t('editor.formulaHint')}
        name="formula"
        value={typed}
        maxLength={MAX_TYPED_LENGTH}
        spellCheck={false}
        placeholder={differs ? t('editor.differs') : undefined}
        aria-invalid={fault !== undefined}
        onFocus={() => setTyping(!fault)}
        onBlur={() => setTyping(false)}
        onChange={({ target }) => type(target.value)}
      />
      <div className="row formula-names">
        {scope?.checks
          .filter((check) => measureOf(check) && check.id !== scope.ownId && checkName(check))
          .map(({ id }) => (
            <Button
              key={id}
              onClick={({ currentTarget }) => {
                type(`${typed} ${formulaText([{ checkId: id }], scope)} `.trimStart());
                currentTarget.parentElement?.parentElement?.querySelector('input')?.focus();
              }}
            >
              {nameIn(scope, id)}
            </Button>
          ))}
      </div>
      {fault && !isTyping && <Notice tone="alarm">{fault}</Notice>}
    </div>
  );
}

/** The normal and the critical limits, each a number or a formula. */
export function LimitFields<Item extends CheckOf<'reading' | 'calculated'>>({
  items,
  change,
}: FieldsProps<Item>): ReactNode {
  const t = useWords();
  const { textOf, read, faultOf } = useFormulas();
  return BANDS.map((band) => {
    const set = (limitsFor: (check: Item) => Limits): void =>
      change(
        (check) => ({ [band]: withLimits(check[band], limitsFor(check)) }) as Partial<Item>,
        band,
      );
    return (
      <RangeFields
        key={band}
        legend={t(`checklist.field.${band}`)}
        hint={
          t(`editor.limitsHint.${band}`) +
          (band === 'normal' ? `\n${t('editor.relativeHint')}` : '')
        }
        ranges={items.map((check) => check[band])}
        onChange={(limits) => set(() => limits)}
        relative={{
          textOf: (formula, index) => textOf(items[index] as Item, formula),
          faultOf: (typed) => faultOf(items, typed),
          onChange: (end, typed) =>
            set((check) => ({ [end]: undefined, [`${end}Formula`]: read(check, typed) })),
        }}
      />
    );
  });
}
