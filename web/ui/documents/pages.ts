export interface Size {
  width: number;
  height: number;
}

export interface Page extends Size {
  /** Fills the canvas. `matrix` takes the page's own units to the canvas's pixels. */
  draw(canvas: HTMLCanvasElement, matrix: DOMMatrix, signal: AbortSignal): Promise<void>;
  /** Frees what drawing it unpacked. */
  leave?(): void;
}

/** A picture or a PDF that is open for drawing. */
export interface Pages {
  count: number;
  /** The first is 1. */
  page(number: number): Promise<Page>;
  close(): void;
}
