import type { ReactNode } from 'react';
import { type ComponentProps, createContext, useContext } from 'react';
import { MAX_LENGTHS } from '../../../../shared/checklists/checklist.ts';
import type { Field } from '../../../../shared/checklists/diff.ts';
import { type SecondField, TEXT_PAIRS } from '../../../../shared/checklists/localise.ts';
import { MAX_UNIT_LENGTH } from '../../../../shared/checks/rules.ts';
import { canonicalJson } from '../../../../shared/hash.ts';
import { storable } from '../../../../shared/text.ts';
import { LANGUAGE_NAMES, type Language } from '../../../../shared/words/languages.ts';
import type { Words } from '../../../../shared/words/words.ts';
import { Input, TextArea, Tick } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';

/** One form serves one item or many: it shows what they share, and changes only what is touched. */
export interface FieldsProps<Item> {
  items: Item[];
  /** With `typedIn`, the change is one keystroke of many in that field. */
  change(patch: (item: Item) => Partial<Item>, typedIn?: Field): void;
}

export function shared<Value>(values: Value[]): { value?: Value; differs: boolean } {
  const differs = new Set(values.map(canonicalJson)).size > 1;
  return { value: differs ? undefined : values[0], differs };
}

const LENGTHS = { ...MAX_LENGTHS, unit: MAX_UNIT_LENGTH };
type TextName = keyof typeof LENGTHS;

/** The draft's second language. With one, each text has a second box. */
export const SecondLanguageContext = createContext<Language | undefined>(undefined);

export function TextField<Item extends Partial<Record<TextName, string>>>({
  name,
  hint,
  items,
  change,
}: FieldsProps<Item> & { name: TextName & keyof Item; hint?: string }): ReactNode {
  const t = useWords();
  const language = useContext(SecondLanguageContext);
  const label = t(`checklist.field.${name as TextName}`);
  const second = TEXT_PAIRS.find(([first]) => first === name)?.[1];
  const Control = name === 'instructions' || name === 'criticalInstruction' ? TextArea : Input;

  function box(
    field: TextName | SecondField,
  ): ComponentProps<'input'> & ComponentProps<'textarea'> {
    const { value, differs } = shared(items.map((item) => item[field as TextName] ?? ''));
    const isNeeded = field === 'title' || field === 'label';
    return {
      name: field,
      maxLength: LENGTHS[name],
      value: value ?? '',
      placeholder: differs ? t('editor.differs') : undefined,
      onChange({ target }: { target: { value: string } }) {
        const text = storable(target.value);
        change(() => ({ [field]: text || isNeeded ? text : undefined }) as Partial<Item>, field);
      },
    };
  }

  return (
    <>
      <Control label={label} hint={hint} {...box(name)} />
      {language && second && (
        <Control label={inLanguage(t, label, language)} lang={language} {...box(second)} />
      )}
    </>
  );
}

export function inLanguage(t: Words, label: string, language: Language): string {
  return t('editor.inLanguage', { label, language: LANGUAGE_NAMES[language] });
}

/** Shows a dash while it is on for some of the items only. */
export function SharedTick({
  label,
  states,
  onChange,
}: {
  label: string;
  states: (boolean | undefined)[];
  onChange(isOn: boolean): void;
}): ReactNode {
  const isOn = states.every(Boolean);
  return (
    <Tick
      label={label}
      checked={isOn}
      ref={(input) => {
        if (input) input.indeterminate = !isOn && states.some(Boolean);
      }}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}

export function toggled<Value>(list: Value[], value: Value, isOn: boolean): Value[] {
  const others = list.filter((each) => each !== value);
  return isOn ? [...others, value] : others;
}
