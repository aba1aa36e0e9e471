import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { prepareZXingModule as prepareReader } from 'zxing-wasm/reader';
import {
  prepareZXingModule as prepareWriter,
  type WriterOptions,
  writeBarcode,
} from 'zxing-wasm/writer';
import { sameTag, tidyTag } from '../../../shared/tags/tag.ts';
import { readCodes } from './read-codes.ts';

function fromDisk(side: string) {
  const path = createRequire(import.meta.url).resolve(`zxing-wasm/${side}/zxing_${side}.wasm`);
  return { overrides: { wasmBinary: new Uint8Array(readFileSync(path)).buffer } };
}
prepareReader(fromDisk('reader'));
prepareWriter(fromDisk('writer'));

/** A camera's frame of a label: dim, speckled, and turned by `degrees`. */
async function frameOf(text: string, options: WriterOptions, degrees: number): Promise<ImageData> {
  const { symbol } = await writeBarcode(text, options);
  const side = 720;
  const modulePx = Math.min(10, 600 / symbol.width);
  const rowPx = symbol.width === symbol.height ? modulePx : 160 / symbol.height;
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  const data = new Uint8ClampedArray(side * side * 4);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [x, y] = [(pixel % side) - side / 2, Math.floor(pixel / side) - side / 2];
    const column = Math.floor((x * cos + y * sin) / modulePx + symbol.width / 2);
    const row = Math.floor((y * cos - x * sin) / rowPx + symbol.height / 2);
    const isInk =
      column >= 0 && column < symbol.width && symbol.data[row * symbol.width + column] === 0;
    data.fill((isInk ? 50 : 150) + ((pixel * 7919) % 17), pixel * 4, pixel * 4 + 4);
  }
  return { data, width: side, height: side, colorSpace: 'srgb' };
}

test.each<[WriterOptions['format'], string]>([
  ['QRCode', 'https://cmms.example/asset?id=锅炉-1'],
  ['DataMatrix', 'AHU-12'],
  ['Code128', 'P-101a'],
  ['Code39', 'BLR 01'],
  ['Code93', 'CT-4'],
  ['EAN13', '4006381333931'],
  ['EAN8', '96385074'],
  ['UPCA', '036000291452'],
  ['ITF', '00123456'],
])('%s is read as a wedge would type it, tilted or on its side', async (format, text) => {
  for (const degrees of [0, 7, 90, 180]) {
    const codes = await readCodes(await frameOf(text, { format }, degrees));
    expect(
      codes.map((code) => sameTag(tidyTag(code), text)),
      `${degrees}°: ${codes}`,
    ).toEqual([true]);
  }
});

test('a GS1 code loses its brackets and separators', async () => {
  const frame = await frameOf('(21)A7(10)B2', { format: 'Code128', options: 'gs1' }, 0);
  expect((await readCodes(frame)).map(tidyTag)).toEqual(['21A710B2']);
});
