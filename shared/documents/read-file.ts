import type { MediaType } from './document.ts';
import { DOCUMENT_LIMITS } from './limits.ts';

export type FileFault = 'too_large' | 'wrong_type' | 'damaged' | 'too_many_pixels';
type Verdict = { mediaType: MediaType } | { fault: FileFault };

/** PDF readers look this far for a file's start. Some writers pad its end. */
const SLACK_BYTES = { start: 1024, end: 64_000 };

function startsWith(bytes: Uint8Array, mark: number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}

function has(bytes: Uint8Array, mark: string): boolean {
  return new TextDecoder('latin1').decode(bytes).includes(mark);
}

/** Undefined for a picture that is cut short. */
function pngPixels(bytes: Uint8Array, view: DataView): number | undefined {
  if (bytes.length < 45 || !has(bytes.subarray(-SLACK_BYTES.end), 'IEND')) return undefined;
  return view.getUint32(16) * view.getUint32(20);
}

/** Walks the segments to the frame's header. A preview inside a segment is passed over with it. */
function jpegPixels(bytes: Uint8Array, view: DataView): number | undefined {
  for (let at = 2; at + 9 <= bytes.length && bytes[at] === 0xff; ) {
    const marker = view.getUint8(at + 1);
    if (marker >= 0xc0 && marker <= 0xc2) {
      const ends = bytes.findLastIndex((byte, index) => byte === 0xd9 && bytes[index - 1] === 0xff);
      return ends > at ? view.getUint16(at + 5) * view.getUint16(at + 7) : undefined;
    }
    at += marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
  return undefined;
}

function picture(mediaType: MediaType, pixels: number | undefined): Verdict {
  if (!pixels) return { fault: 'damaged' };
  return pixels > DOCUMENT_LIMITS.pixels ? { fault: 'too_many_pixels' } : { mediaType };
}

/** Tells a file's type from its bytes, whatever it is called. */
export function readFile(bytes: Uint8Array): Verdict {
  if (bytes.length > DOCUMENT_LIMITS.fileBytes) return { fault: 'too_large' };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (startsWith(bytes, [0xff, 0xd8, 0xff])) return picture('image/jpeg', jpegPixels(bytes, view));
  if (startsWith(bytes, [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]))
    return picture('image/png', pngPixels(bytes, view));
  if (!has(bytes.subarray(0, SLACK_BYTES.start), '%PDF-')) return { fault: 'wrong_type' };
  return has(bytes.subarray(-SLACK_BYTES.end), '%%EOF')
    ? { mediaType: 'application/pdf' }
    : { fault: 'damaged' };
}
