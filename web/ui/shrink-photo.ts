import { sha256 } from '../../shared/hash.ts';
import { MAX_PHOTO_BYTES } from '../../shared/photos/api.ts';
import type { Photo } from '../store/photos.ts';

/** Enough to read a rating plate. */
const LONG_SIDE_PX = 1600;
const QUALITY = 0.8;

async function toJpeg(picture: ImageBitmap, longSidePx: number): Promise<ArrayBuffer> {
  const scale = Math.min(1, longSidePx / Math.max(picture.width, picture.height));
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(picture.width * scale));
  canvas.height = Math.max(1, Math.round(picture.height * scale));
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('This browser cannot draw');
  // JPEG has no transparency, and would make it black.
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = 'high';
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  const jpeg = await new Promise<Blob | null>((made) => canvas.toBlob(made, 'image/jpeg', QUALITY));
  // Safari frees a canvas's memory late, and limits how much all of them may hold.
  canvas.width = 0;
  if (!jpeg) throw new Error('This browser cannot write a JPEG');
  return jpeg.arrayBuffer();
}

/** Redraws a picture upright and small enough to send, which also drops the camera's location. */
export async function shrinkPhoto(file: Blob): Promise<Photo> {
  const picture = await createImageBitmap(file, { imageOrientation: 'from-image' });
  try {
    for (let longSidePx = LONG_SIDE_PX; ; longSidePx *= 0.75) {
      const jpeg = await toJpeg(picture, longSidePx);
      if (jpeg.byteLength <= MAX_PHOTO_BYTES)
        return { sha256: await sha256(jpeg), jpeg, createdAtMs: Date.now() };
    }
  } finally {
    picture.close();
  }
}
