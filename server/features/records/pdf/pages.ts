import { buffer } from 'node:stream/consumers';
import PDFDocument from 'pdfkit';
import { fontPath } from './font.ts';
import { printable } from './printable.ts';
import { addFallbackFont } from './two-fonts.ts';

export const INK = { plain: '#111111', muted: '#555555', alarm: '#b00020' };
const RULE = '#cccccc';

/** Lengths are in points. */
const MARGIN = 42;
const WIDTH = 595 - 2 * MARGIN;
const GAP = 6;
const INDENT = 14;
const COLUMN_WIDTHS = [164, 78, 92, 177];
const CELLS = COLUMN_WIDTHS.map((width) => ({ width: width - GAP }));
const PHOTO = { width: 158, height: 120 };
const SIGNATURE = { scale: 0.3, height: 60 };
const BODY_SIZE = 8.5;
export const SMALL_SIZE = 7;
/** Columns cannot run on to another page, so a taller row has its cells one under another. */
const MAX_ROW_HEIGHT = 400;

export interface Text {
  text: string;
  ink?: string;
  size?: number;
}

/** Lays text, rows and pictures down A4 pages. */
export class Pages {
  readonly #doc: PDFKit.PDFDocument;
  readonly #hasGlyph: (codePoint: number) => boolean;
  readonly #columns: string[];
  /** The last page to have the columns' names. */
  #headedPage: PDFKit.PDFPage | undefined;
  /** Whether any character has had to be written as its code point. */
  coded = false;

  constructor(title: string, lang: string, madeAtMs: number, columns: string[]) {
    this.#doc = new PDFDocument({
      size: 'A4',
      margins: { top: MARGIN, left: MARGIN, right: MARGIN, bottom: MARGIN + 12 },
      font: fontPath('first'),
      bufferPages: true,
      lang,
      info: { Title: title, Creator: 'ShiftCheck', CreationDate: new Date(madeAtMs) },
    });
    this.#hasGlyph = addFallbackFont(this.#doc);
    this.#columns = columns;
  }

  #printable(typed: string): string {
    const { text, coded } = printable(typed, this.#hasGlyph);
    this.coded ||= coded;
    return text;
  }

  #makeRoom(height: number): void {
    if (this.#doc.y + height > this.#doc.page.maxY()) this.#doc.addPage();
  }

  #pen({ ink = INK.plain, size = BODY_SIZE }: Text): PDFKit.PDFDocument {
    return this.#doc.fillColor(ink).fontSize(size);
  }

  /** It runs on over as many pages as it needs. */
  paragraph(text: Text, indent = 0): void {
    this.#makeRoom(2 * BODY_SIZE);
    const options = { width: WIDTH - indent };
    this.#pen(text).text(this.#printable(text.text), MARGIN + indent, this.#doc.y, options);
  }

  aside(text: Text): void {
    this.paragraph({ size: 8, ink: INK.muted, ...text }, INDENT);
  }

  /** Never the last thing on a page. */
  heading(text: string): void {
    this.#doc.y += 6;
    this.#makeRoom(60);
    this.paragraph({ text, size: 10.5 });
  }

  rule(): void {
    const y = this.#doc.y + 1;
    this.#doc
      .moveTo(MARGIN, y)
      .lineTo(MARGIN + WIDTH, y)
      .lineWidth(0.5)
      .stroke(RULE);
    this.#doc.y = y + 1;
  }

  #heightOf(cells: Text[]): number {
    return Math.max(
      ...cells.map((cell, at) => this.#pen(cell).heightOfString(cell.text, CELLS[at])),
    );
  }

  #writeCells(cells: Text[], height: number): void {
    const top = this.#doc.y;
    let left = MARGIN;
    for (const [at, cell] of cells.entries()) {
      // Smaller text drops to the same baseline.
      const drop = BODY_SIZE - (cell.size ?? BODY_SIZE);
      this.#pen(cell).text(cell.text, left, top + drop, CELLS[at]);
      left += COLUMN_WIDTHS[at] ?? 0;
    }
    this.#doc.y = top + height;
  }

  /** A page's first row has the columns' names above it. `withPhotos` keeps it with the photos that follow. */
  row(typed: Text[], withPhotos = false): void {
    const cells = typed.map((cell) => ({ ...cell, text: this.#printable(cell.text) }));
    const height = this.#heightOf(cells);
    if (height > MAX_ROW_HEIGHT) {
      this.rule();
      for (const cell of cells) this.paragraph(cell);
      return;
    }
    const names = this.#columns.map((text) => ({ text, size: SMALL_SIZE, ink: INK.muted }));
    const namesHeight = this.#heightOf(names) + 2;
    this.#makeRoom(namesHeight + height + GAP + (withPhotos ? PHOTO.height : 0));
    if (this.#headedPage !== this.#doc.page) this.#writeCells(names, namesHeight);
    this.#headedPage = this.#doc.page;
    this.rule();
    this.#writeCells(cells, height);
  }

  /** Gives those that could not be drawn: the server checks no more of a JPEG than its start. */
  photos(jpegs: Uint8Array[]): Uint8Array[] {
    const broken: Uint8Array[] = [];
    let top = 0;
    for (const [at, jpeg] of jpegs.entries()) {
      if (at % 3 === 0) {
        this.#makeRoom(PHOTO.height + GAP);
        top = this.#doc.y + 2;
      }
      const left = MARGIN + INDENT + (at % 3) * (PHOTO.width + GAP);
      try {
        this.#doc.image(Buffer.from(jpeg), left, top, { fit: [PHOTO.width, PHOTO.height] });
        this.#doc.y = top + PHOTO.height + 2;
      } catch {
        broken.push(jpeg);
      }
    }
    return broken;
  }

  /** Keeps a signature on the same page as the words that say whose it is. */
  signature(caption: Text, path: string): void {
    this.#makeRoom(SIGNATURE.height + 4 * BODY_SIZE);
    this.paragraph(caption);
    const doc = this.#doc.save();
    doc.translate(MARGIN + INDENT, doc.y).scale(SIGNATURE.scale);
    doc.rect(0, 0, 600, 200).clip();
    for (const [, verb, x, y] of path.matchAll(/([ML]) *(\d{1,4}) +(\d{1,4})/g)) {
      doc[verb === 'M' ? 'moveTo' : 'lineTo'](Number(x), Number(y));
    }
    doc.lineWidth(4).lineCap('round').lineJoin('round').stroke(INK.plain).restore();
    doc.y += SIGNATURE.height;
  }

  finish(footer: (page: number, pages: number) => string): Promise<Uint8Array> {
    const doc = this.#doc;
    const { count } = doc.bufferedPageRange();
    for (let page = 0; page < count; page++) {
      doc.switchToPage(page);
      const text = { text: footer(page + 1, count), size: 7, ink: INK.muted };
      this.#pen(text).text(text.text, MARGIN, doc.page.height - MARGIN, { lineBreak: false });
    }
    doc.end();
    return buffer(doc);
  }
}
