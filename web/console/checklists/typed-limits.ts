import { valuesOf, writeNumber } from '../../../shared/checks/numbers.ts';

/** Whether "1.200" may be twelve hundred to her, by the console's language or the browser's. */
export function pointMayGroup(): boolean {
  const languages = [globalThis.document?.documentElement.lang, globalThis.navigator?.language];
  return languages.some(writesComma);
}

function writesComma(language: string | undefined): boolean {
  try {
    return Boolean(language) && (1.5).toLocaleString(language).includes(',');
  } catch {
    // A browser can report a tag that is none, such as "en-US@posix".
    return false;
  }
}

/** What a number that she typed can mean. */
export function valuesTyped(text: string): number[] {
  return valuesOf(text, pointMayGroup());
}

/** A number as she can type it, so that it has one reading. */
export function asTyped(value: number): string {
  return valuesTyped(String(value)).length > 1 ? writeNumber(value) : String(value);
}
