import type { MediaType } from '../../../shared/documents/document.ts';
import type { Page, Pages } from './pages.ts';

async function openPicture(bytes: Uint8Array<ArrayBuffer>, type: MediaType): Promise<Pages> {
  const blob = new Blob([bytes], { type });
  const picture = await createImageBitmap(blob, { imageOrientation: 'from-image' });
  const page: Page = {
    width: picture.width,
    height: picture.height,
    async draw(canvas, matrix) {
      const pen = canvas.getContext('2d');
      if (!pen) throw new Error('This browser cannot draw');
      // Black lines on a clear ground would vanish in the dark theme.
      pen.fillStyle = 'white';
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.imageSmoothingQuality = 'high';
      pen.setTransform(matrix);
      pen.drawImage(picture, 0, 0);
    },
  };
  return { count: 1, page: async () => page, close: () => picture.close() };
}

export async function openPages(bytes: Uint8Array<ArrayBuffer>, type: MediaType): Promise<Pages> {
  if (type !== 'application/pdf') return openPicture(bytes, type);
  return (await import('./pdf-pages.ts')).openPdf(bytes);
}
