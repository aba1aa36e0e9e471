import {
  type ReactNode,
  type RefObject,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import { useWords } from '../words.ts';
import type { Page, Size } from './pages.ts';
import { paint, type Region, replaceCanvas, turned, WHOLE } from './paint.ts';

/** A drag has ended when the frame has been still for this long. */
const STILL_MS = 80;

interface SheetProps {
  page: Page;
  name: string;
  /** 1 fits the whole page in its frame. */
  zoom: number;
  quarterTurns: number;
  /** The element that scrolls. */
  frame: RefObject<HTMLDivElement | null>;
  onFailed(): void;
}

function inView(frame: HTMLElement): Region {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = frame;
  return {
    left: scrollLeft / scrollWidth,
    top: scrollTop / scrollHeight,
    width: clientWidth / scrollWidth,
    height: clientHeight / scrollHeight,
  };
}

function useSize(frame: SheetProps['frame']): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const watcher = new ResizeObserver(() =>
      setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    watcher.observe(element);
    return () => watcher.disconnect();
  }, [frame]);
  return size;
}

/**
 * One page in a frame that scrolls. A drawing that is enlarged 32 times fits in no canvas, so the whole
 * is drawn once at the frame's size, and what is in view is drawn again over that, sharp.
 */
export function Sheet({ page, name, zoom, quarterTurns, frame, onFailed }: SheetProps): ReactNode {
  const t = useWords();
  const [whole, detail] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const centre = useRef({ x: 0.5, y: 0.5 });
  const [isDrawn, setDrawn] = useState(false);
  const room = useSize(frame);
  const { width, height } = turned(page, quarterTurns);
  const fit = Math.min(room.width / width, room.height / height);
  const scale = fit * zoom;

  useEffect(() => {
    const stop = new AbortController();
    if (fit > 0)
      paint(page, { quarterTurns, scale: fit, region: WHOLE }, stop.signal).then(
        (canvas) => {
          if (whole.current) replaceCanvas(whole.current, canvas);
          setDrawn(true);
        },
        () => stop.signal.aborted || onFailed(),
      );
    return () => stop.abort();
  }, [page, quarterTurns, fit, whole, onFailed]);

  useLayoutEffect(() => {
    const [element, layer] = [frame.current as HTMLElement, detail.current as HTMLElement];
    element.scrollTo(
      centre.current.x * element.scrollWidth - element.clientWidth / 2,
      centre.current.y * element.scrollHeight - element.clientHeight / 2,
    );
    let [stop, timer] = [new AbortController(), 0];

    function sharpen(): void {
      const { left, top, width, height } = layer.getBoundingClientRect();
      const seen = element.getBoundingClientRect();
      const region = {
        left: Math.max(0, seen.left - left) / width,
        top: Math.max(0, seen.top - top) / height,
        width: Math.min(1, seen.width / width),
        height: Math.min(1, seen.height / height),
      };
      // If this fails, the blurred page under it still shows.
      paint(page, { quarterTurns, scale, region }, stop.signal).then(
        (canvas) => replaceCanvas(layer, canvas),
        () => {},
      );
    }

    function onScroll(): void {
      const { left, top, width, height } = inView(element);
      centre.current = { x: left + width / 2, y: top + height / 2 };
      stop.abort();
      stop = new AbortController();
      clearTimeout(timer);
      if (scale > fit) timer = window.setTimeout(sharpen, STILL_MS);
      else replaceCanvas(layer);
    }

    onScroll();
    element.addEventListener('scroll', onScroll);
    return () => {
      stop.abort();
      clearTimeout(timer);
      element.removeEventListener('scroll', onScroll);
    };
  }, [page, quarterTurns, scale, fit, frame, detail]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too.
    <div ref={frame} className="reader-frame" tabIndex={0}>
      {!isDrawn && <output className="muted">{t('common.loading')}</output>}
      <div
        className="reader-sheet"
        role="img"
        aria-label={name}
        aria-busy={!isDrawn}
        style={{ width: Math.floor(width * scale), height: Math.floor(height * scale) }}
      >
        <div ref={whole} />
        <div ref={detail} />
      </div>
    </div>
  );
}
