// The legacy build of 5.4 is the last that runs on the oldest browsers in docs/install.md.
import { GlobalWorkerOptions, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import workerUrl from 'pdfjs-dist/legacy/build/pdf.worker.min.mjs?url';
import type { Pages } from './pages.ts';

GlobalWorkerOptions.workerSrc = workerUrl;

/**
 * What some PDFs need beside themselves: decoders for scans, the two fonts that no system has, and
 * tables for Chinese text whose font was left out. All of it adds to every tablet's first install.
 */
const FILES = import.meta.glob<string>(
  [
    '../../../node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm',
    '../../../node_modules/pdfjs-dist/standard_fonts/Foxit{Symbol,Dingbats}.pfb',
    '../../../node_modules/pdfjs-dist/cmaps/{UniGB-UCS2-H,UniGB-UTF16-H,GBK-EUC-H,GB-EUC-H,Adobe-GB1-UCS2}.bcmap',
  ],
  { query: '?url&no-inline', import: 'default', eager: true, exhaustive: true },
);

async function readAsset(name: string): Promise<Uint8Array> {
  const url = Object.entries(FILES).find(([path]) => path.endsWith(`/${name}`))?.[1];
  const response = url ? await fetch(url) : undefined;
  if (!response?.ok) throw new Error(`This app lacks ${name}`);
  return new Uint8Array(await response.arrayBuffer());
}

class AssetReader {
  fetch = ({ filename }: { filename: string }): Promise<Uint8Array> => readAsset(filename);
}

class TableReader {
  fetch = async ({ name }: { name: string }): Promise<object> => ({
    cMapData: await readAsset(`${name}.bcmap`),
    isCompressed: true,
  });
}

/** Only pixels come out: no script, link or form of the file ever reaches the page. */
export async function openPdf(bytes: Uint8Array): Promise<Pages> {
  const loading = getDocument({
    // The worker takes it away.
    data: bytes.slice(),
    isEvalSupported: false,
    useWorkerFetch: false,
    CMapReaderFactory: TableReader,
    StandardFontDataFactory: AssetReader,
    WasmFactory: AssetReader,
  });
  const close = (): void => void loading.destroy();
  const pdf = await loading.promise.catch((error: unknown) => {
    close();
    throw error;
  });
  return {
    count: pdf.numPages,
    close,
    async page(number) {
      const page = await pdf.getPage(number);
      const viewport = page.getViewport({ scale: 1 });
      return {
        width: viewport.width,
        height: viewport.height,
        leave: () => page.cleanup(),
        draw(canvas, { a, b, c, d, e, f }, signal) {
          const drawing = page.render({ canvas, viewport, transform: [a, b, c, d, e, f] });
          signal.addEventListener('abort', () => drawing.cancel());
          return drawing.promise;
        },
      };
    },
  };
}
