import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

/** They are embedded, so that a record reads the same on a machine with no fonts. */
export const FONTS = {
  /** Latin, Greek and Cyrillic, with subscripts. */
  first: 'noto-sans/400Regular/NotoSans_400Regular.ttf',
  /** Chinese, arrows and shapes. */
  fallback: 'noto-sans-sc/400Regular/NotoSansSC_400Regular.ttf',
};
export const LICENCES = ['noto-sans/LICENSE_FONT', 'noto-sans-sc/LICENSE_FONT'];

/** A package holds nine weights, so it is needed only to build. */
export function packagedPath(file: string): string {
  return createRequire(import.meta.url).resolve(`@expo-google-fonts/${file}`);
}

export function builtPath(file: string): string {
  return join(import.meta.dirname, `${file.split('/')[0]}-${basename(file)}`);
}

export function fontPath(font: keyof typeof FONTS): string {
  return (import.meta.url.endsWith('.js') ? builtPath : packagedPath)(FONTS[font]);
}
