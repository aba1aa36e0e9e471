import type { ReactNode } from 'react';
import { toldApart } from '../../../shared/names.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../shared/words/languages.ts';

interface OptionsProps<Value> {
  of: readonly Value[];
  text(value: Value): ReactNode;
}

export function Options<Value extends string | number>({
  of,
  text,
}: OptionsProps<Value>): ReactNode {
  return of.map((value) => (
    <option key={value} value={value}>
      {text(value)}
    </option>
  ));
}

/** Checklists or sections, by id. */
export function TitleOptions({ of = [] }: { of?: { id: string; title: string }[] }): ReactNode {
  return toldApart(of, 'title').map(({ id, title }) => (
    <option key={id} value={id}>
      {title}
    </option>
  ));
}

export function LanguageOptions(): ReactNode {
  return LANGUAGES.map((language) => (
    <option key={language} value={language} lang={language}>
      {LANGUAGE_NAMES[language]}
    </option>
  ));
}
