import { createRequire } from 'node:module';
import { basename, join } from 'node:path';

export const FONT = '400Regular/NotoSansSC_400Regular.ttf';
export const FONT_LICENCE = 'LICENSE_FONT';

/** The package holds nine weights, so it is needed only to build. */
export function packagedPath(file: string): string {
  return createRequire(import.meta.url).resolve(`@expo-google-fonts/noto-sans-sc/${file}`);
}

export function builtPath(file: string): string {
  return join(import.meta.dirname, basename(file));
}

/** Noto Sans SC, which is embedded so that Chinese renders on a machine with no fonts. */
export function fontPath(): string {
  return import.meta.url.endsWith('.js') ? builtPath(FONT) : packagedPath(FONT);
}
