import { compileMessageOrThrow } from '@lingui/message-utils/compileMessage';
import { readCatalogue } from '../../server/core/words.ts';

/** A sample value for each placeholder, from which the compiler takes its type. */
type Placeholders = Record<string, 0 | ''>;

function collect(parts: unknown, found: Placeholders): Placeholders {
  for (const part of Array.isArray(parts) ? parts : []) {
    if (typeof part === 'string') continue;
    const [name, type, cases] = part;
    if (type && type !== 'select') found[name] = 0;
    found[name] ??= '';
    for (const each of Object.values(cases ?? {})) collect(each, found);
  }
  return found;
}

/** Throws if the message is not valid ICU. */
export function placeholdersOf(message: string): Placeholders {
  return collect(compileMessageOrThrow(message), {});
}

/** What shared/words/placeholders.json must hold. */
export function allPlaceholders(): Record<string, Placeholders> {
  const { items } = readCatalogue('en');
  return Object.fromEntries(items.map(({ msgctxt, msgid }) => [msgctxt, placeholdersOf(msgid)]));
}
