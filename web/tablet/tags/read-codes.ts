import { type ReaderOptions, readBarcodes } from 'zxing-wasm/reader';

const OPTIONS: ReaderOptions = {
  formats: ['QRCode', 'DataMatrix', 'Code128', 'Code39', 'Code93', 'EANUPC', 'ITF'],
  // As a wedge types it: without the brackets that are printed under a GS1 code.
  textMode: 'Plain',
};

/** What each code in a picture says. It uses no `BarcodeDetector`, which many tablets lack. */
export async function readCodes(picture: ImageData): Promise<string[]> {
  const codes = await readBarcodes(picture, OPTIONS);
  // ITF has no check on its length, so a line that leaves a tilted label early reads as a shorter code.
  const longestItf = Math.max(
    ...codes.map(({ symbology, text }) => (symbology === 'ITF' ? text.length : 0)),
  );
  return codes
    .filter(({ symbology, text }) => symbology !== 'ITF' || text.length === longestItf)
    .map(({ text }) => text);
}
