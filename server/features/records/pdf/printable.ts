/** Writes each run of characters that the font lacks as its code points, such as `[U+0E44 0E1F]`. */
export function printable(
  text: string,
  hasGlyph: (codePoint: number) => boolean,
): { text: string; coded: boolean } {
  const tidy = text
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, ' ');
  let [shown, inRun, coded] = ['', false, false];
  for (const character of tidy) {
    const codePoint = character.codePointAt(0) ?? 0;
    const lacking = character !== '\n' && !hasGlyph(codePoint);
    const hex = codePoint.toString(16).toUpperCase().padStart(4, '0');
    if (lacking) shown += inRun ? ` ${hex}` : `[U+${hex}`;
    else shown += inRun ? `]${character}` : character;
    inRun = lacking;
    coded ||= lacking;
  }
  return { text: inRun ? `${shown}]` : shown, coded };
}
