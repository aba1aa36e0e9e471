import { type FONTS, fontPath } from './font.ts';

type FontName = keyof typeof FONTS;
type Options = PDFKit.Mixins.TextOptions;

/** What PDFKit does not publish: the font in use, and the drawing of one wrapped line. */
interface Internals {
  _font: { ascender: number; font: { hasGlyphForCodePoint(codePoint: number): boolean } };
  _fontSize: number;
  _fragment(text: string, x: number, y: number, options: Options): void;
}

/**
 * Noto Sans draws a letter such as ị in two parts, and a reader's search then finds a plain i.
 * Naming features turns PDFKit's cache off, so it is done only for text with such Latin letters.
 */
function shapingOf(text: string): Options {
  const features = { ccmp: false } as unknown as Options['features'];
  return /[\u0100-\u024f\u1e00-\u1eff]/.test(text) ? { features } : {};
}

/**
 * PDFKit has no font fallback. This makes it measure and draw each run of a line in the first font
 * that has its characters, and leaves the wrapping to it. Gives whether either font has a character.
 */
export function addFallbackFont(document: PDFKit.PDFDocument): (codePoint: number) => boolean {
  const doc = document as PDFKit.PDFDocument & Internals;
  const [measure, draw] = [doc.widthOfString.bind(doc), doc._fragment.bind(doc)];
  // By path, as the document opened the first. Under another name PDFKit would read it at each switch.
  const paths = { first: fontPath('first'), fallback: fontPath('fallback') };
  const first = doc._font;

  let current: FontName = 'first';
  function inFont<Result>(name: FontName, work: () => Result): Result {
    const before = current;
    current = name;
    doc.font(paths[name]);
    const result = work();
    current = before;
    doc.font(paths[before]);
    return result;
  }

  function runsOf(text: string): { font: FontName; text: string }[] {
    const runs: { font: FontName; text: string }[] = [];
    for (const character of text) {
      const isFirst =
        character === '\n' || first.font.hasGlyphForCodePoint(character.codePointAt(0) ?? 0);
      const [font, last] = [isFirst ? 'first' : 'fallback', runs.at(-1)] as const;
      if (last?.font === font) last.text += character;
      else runs.push({ font, text: character });
    }
    return runs;
  }

  doc.widthOfString = (text, options) =>
    runsOf(text).reduce(
      (sum, run) =>
        sum + inFont(run.font, () => measure(run.text, { ...options, ...shapingOf(run.text) })),
      0,
    );

  doc._fragment = (text, x, y, options) => {
    const baselineY = y + (first.ascender * doc._fontSize) / 1000;
    let left = x;
    for (const run of runsOf(text)) {
      inFont(run.font, () =>
        draw(run.text, left, baselineY, {
          ...options,
          ...shapingOf(run.text),
          baseline: 'alphabetic',
        }),
      );
      left += doc.widthOfString(run.text);
    }
  };

  return (codePoint) =>
    first.font.hasGlyphForCodePoint(codePoint) ||
    inFont('fallback', () => doc._font.font.hasGlyphForCodePoint(codePoint));
}
