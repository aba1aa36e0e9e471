import { type Messages, setupI18n } from '@lingui/core';
import type { Language } from './languages.ts';
import type Placeholders from './placeholders.json';

type Catalogue = typeof Placeholders;
export type MessageId = keyof Catalogue;

/** A message that takes no values. */
export type Label = {
  [Id in MessageId]: keyof Catalogue[Id] extends never ? Id : never;
}[MessageId];

type Value = string | number | undefined;
type NamesOf<Id extends MessageId> = Id extends unknown ? keyof Catalogue[Id] : never;
type ValuesOf<Id extends MessageId> = {
  [Name in NamesOf<Id>]: Catalogue[Id] extends Record<Name, number> ? number : Value;
};

/** The messages of one language. By convention it is called `t`. */
export interface Words {
  (id: Label): string;
  <Id extends MessageId>(id: Id, values: ValuesOf<Id>): string;
  language: Language;
  /** For an id that is built from data, which a newer release may have written. */
  ifAny(id: string): string | undefined;
  /** "A, B, C", with the language's own separators. */
  list(items: readonly (string | number)[]): string;
}

/** Lingui decodes `\u0041` and `\x41` in its result, so a user's backslash is itself encoded. */
function keptAsTyped(value: Value): Value {
  return typeof value === 'string' ? value.replaceAll('\\', '\\u005c') : value;
}

/** `messages` are compiled, and a message without placeholders is its text. More may be added later. */
export function createWords(language: Language, messages: Messages): Words {
  const i18n = setupI18n();
  i18n.loadAndActivate({ locale: language, messages });
  let listFormat: Intl.ListFormat | undefined;

  function translate(id: string, values: Record<string, Value> = {}): string {
    const message = messages[id] ?? id;
    if (typeof message === 'string') return message;
    const kept = Object.entries(values).map(([name, value]) => [name, keptAsTyped(value)]);
    return i18n._(id, Object.fromEntries(kept));
  }

  return Object.assign(translate, {
    language,
    ifAny: (id: string) => (id in messages ? translate(id) : undefined),
    list(items: readonly (string | number)[]) {
      listFormat ??= new Intl.ListFormat(language, { style: 'narrow' });
      return listFormat.format(items.map(String));
    },
  });
}
