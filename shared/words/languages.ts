/** Each language by its BCP 47 tag, named in itself. Its catalogue is `<tag>.po` in this folder. */
export const LANGUAGE_NAMES = {
  en: 'English',
  es: 'Español',
  'zh-CN': '简体中文',
};

export type Language = keyof typeof LANGUAGE_NAMES;
export const LANGUAGES = Object.keys(LANGUAGE_NAMES) as Language[];

function baseOf(tag: string): string | undefined {
  return tag.toLowerCase().split(/[-_.]/)[0];
}

/** The best language for tags in order of preference, such as `en-GB`, `zh` or `zh_CN.UTF-8`. */
export function matchLanguage(tags: readonly (string | null | undefined)[]): Language {
  for (const tag of tags) {
    const match =
      LANGUAGES.find((language) => language === tag) ??
      LANGUAGES.find((language) => baseOf(language) === baseOf(tag ?? ''));
    if (match) return match;
  }
  return 'en';
}
