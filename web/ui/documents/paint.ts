import type { Page, Size } from './pages.ts';

/** More would cost a tablet memory and time, for nothing that the eye can see. */
const MAX_PIXEL_RATIO = 2;

/** A part of the turned page, in fractions of its width and height. */
export interface Region extends Size {
  left: number;
  top: number;
}

export const WHOLE: Region = { left: 0, top: 0, width: 1, height: 1 };

export function turned({ width, height }: Size, quarterTurns: number): Size {
  return quarterTurns % 2 === 0 ? { width, height } : { width: height, height: width };
}

/** Safari frees a canvas's memory late, and limits how much all of them may hold. */
export function replaceCanvas(layer: Element, canvas?: HTMLCanvasElement): void {
  for (const old of layer.querySelectorAll('canvas')) old.width = 0;
  layer.replaceChildren(...(canvas ? [canvas] : []));
}

/** A new canvas with that region, placed by percentages, so that it stretches with its sheet. */
export async function paint(
  page: Page,
  view: { quarterTurns: number; scale: number; region: Region },
  signal: AbortSignal,
): Promise<HTMLCanvasElement> {
  const { quarterTurns, region } = view;
  const scale = view.scale * Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
  const { width, height } = turned(page, quarterTurns);
  const canvas = document.createElement('canvas');
  canvas.width = Math.ceil(region.width * width * scale);
  canvas.height = Math.ceil(region.height * height * scale);
  for (const side of ['left', 'top', 'width', 'height'] as const)
    canvas.style[side] = `${100 * region[side]}%`;
  const matrix = new DOMMatrix()
    .scale(scale)
    .translate((0.5 - region.left) * width, (0.5 - region.top) * height)
    .rotate(90 * quarterTurns)
    .translate(-page.width / 2, -page.height / 2);
  await page.draw(canvas, matrix, signal);
  signal.throwIfAborted();
  return canvas;
}
