import { buffer } from 'node:stream/consumers';

const [STEAM, WATER, GAS] = ['#b3261e', '#1565c0', '#9a6700'];
const BOILERS = [1, 2];

type Point = [x: number, y: number];

function pipe(pdf: PDFKit.PDFDocument, colour: string, start: Point, ...bends: Point[]): void {
  pdf.moveTo(...start);
  for (const bend of bends) pdf.lineTo(...bend);
  pdf.lineWidth(3).stroke(colour);
}

/** On an upright pipe. One that is normally closed is filled in. */
function valve(pdf: PDFKit.PDFDocument, tag: string, [x, y]: Point, isClosed = false): void {
  pdf.polygon([x - 9, y - 12], [x + 9, y - 12], [x - 9, y + 12], [x + 9, y + 12]);
  pdf.lineWidth(1.5).fillAndStroke(isClosed ? 'black' : 'white', 'black');
  pdf
    .fillColor('black')
    .fontSize(16)
    .text(tag, x + 14, y - 6, { lineBreak: false });
}

function vessel(pdf: PDFKit.PDFDocument, tag: string, [x, y]: Point, width: number): void {
  pdf.roundedRect(x, y, width, 110, 24).lineWidth(2).fillAndStroke('#e4e8eb', 'black');
  pdf
    .fillColor('black')
    .fontSize(24)
    .text(tag, x, y + 45, { width, align: 'center' });
}

/** A sheet for the steam and water, and one for the gas. It has only tags, so it suits every language. */
export async function valveDiagram(): Promise<Uint8Array<ArrayBuffer>> {
  // Only a new sample site needs it, so no other start waits for it.
  const { default: PDFDocument } = await import('pdfkit');
  const pdf = new PDFDocument({ size: 'A4', layout: 'landscape', autoFirstPage: false });
  function sheet(number: number, draw: (boiler: number, x: number) => void): void {
    pdf.addPage().rect(20, 20, 802, 555).lineWidth(1).stroke('black');
    for (const boiler of BOILERS) {
      const x = 320 * boiler - 160;
      draw(boiler, x);
      vessel(pdf, `B-${boiler}`, [x, 240], 200);
    }
    pdf.fontSize(12).text(`BH-00${number}`, 750, 550, { lineBreak: false });
  }

  sheet(1, (boiler, x) => {
    pipe(pdf, STEAM, [x + 100, 240], [x + 100, 90], [790, 90]);
    pipe(pdf, WATER, [x + 50, 350], [x + 50, 500], [50, 500]);
    pipe(pdf, WATER, [x + 150, 350], [x + 150, 460]);
    valve(pdf, `V-${boiler}01`, [x + 100, 170]);
    valve(pdf, `V-${boiler}02`, [x + 50, 410]);
    valve(pdf, `V-${boiler}03`, [x + 150, 410], true);
  });
  sheet(2, (boiler, x) => {
    pipe(pdf, GAS, [x + 100, 350], [x + 100, 500], [50, 500]);
    valve(pdf, `GV-${boiler}01`, [x + 100, 390]);
    valve(pdf, `GV-${boiler}02`, [x + 100, 450]);
  });
  pdf.end();
  return buffer(pdf);
}
