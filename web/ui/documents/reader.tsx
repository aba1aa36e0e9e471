import {
  ArrowDown,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ChevronLeft,
  ChevronRight,
  RotateCw,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { Button } from '../button.tsx';
import { Notice } from '../notice.tsx';
import { useWords } from '../words.ts';
import { openPages } from './open-pages.ts';
import type { Page, Pages } from './pages.ts';
import { Sheet } from './sheet.tsx';

/** The last shows the small print of an A0 drawing on a phone. */
const ZOOMS = [1, 2, 4, 8, 16, 32];
/** How much of the frame a tap on an arrow moves, so that something seen before stays in view. */
const STEP = 0.6;
const MOVES = [
  { way: 'left', icon: ArrowLeft, x: -1, y: 0 },
  { way: 'up', icon: ArrowUp, x: 0, y: -1 },
  { way: 'down', icon: ArrowDown, x: 0, y: 1 },
  { way: 'right', icon: ArrowRight, x: 1, y: 0 },
] as const;

function Paging(props: { number: number; count: number; onTurn(to: number): void }): ReactNode {
  const { number, count, onTurn } = props;
  const t = useWords();
  if (count === 1) return null;
  return (
    <>
      <Button
        icon={ChevronLeft}
        aria-label={t('reader.previous')}
        disabled={number === 1}
        onClick={() => onTurn(number - 1)}
        data-repeats
      />
      <select
        aria-label={t('reader.page')}
        value={number}
        onChange={({ target }) => onTurn(Number(target.value))}
      >
        {Array.from({ length: count }, (_, index) => (
          <option key={index} value={index + 1}>{`${index + 1}/${count}`}</option>
        ))}
      </select>
      <Button
        icon={ChevronRight}
        aria-label={t('reader.next')}
        disabled={number === count}
        onClick={() => onTurn(number + 1)}
        data-repeats
      />
    </>
  );
}

function OpenReader({ pages, title }: { pages: Pages; title: string }): ReactNode {
  const t = useWords();
  const frame = useRef<HTMLDivElement>(null);
  const [number, setNumber] = useState(1);
  const [level, setLevel] = useState(0);
  const [quarterTurns, setQuarterTurns] = useState(0);
  const [shown, setShown] = useState<{ number: number; page?: Page }>();
  const onFailed = useCallback(() => setShown({ number }), [number]);

  useEffect(() => {
    let isWanted = true;
    const loading = pages.page(number).catch(() => undefined);
    loading.then((page) => isWanted && setShown({ number, page }));
    return () => {
      isWanted = false;
      loading.then((page) => page?.leave?.());
    };
  }, [pages, number]);

  function move(x: number, y: number): void {
    const { clientWidth = 0, clientHeight = 0 } = frame.current ?? {};
    frame.current?.scrollBy(x * STEP * clientWidth, y * STEP * clientHeight);
  }

  return (
    <div className="reader-body">
      {shown?.number === number && shown.page ? (
        <Sheet
          key={`${number}/${quarterTurns}`}
          {...{ page: shown.page, name: title, zoom: ZOOMS[level] ?? 1 }}
          {...{ quarterTurns, frame, onFailed }}
        />
      ) : (
        <div>{shown?.number === number && <Notice tone="warn">{t('reader.failed')}</Notice>}</div>
      )}
      <div className="reader-keys">
        <div>
          <Button
            icon={ZoomOut}
            aria-label={t('reader.zoomOut')}
            disabled={level === 0}
            onClick={() => setLevel(level - 1)}
            data-repeats
          />
          <Button
            icon={ZoomIn}
            aria-label={t('reader.zoomIn')}
            disabled={level === ZOOMS.length - 1}
            onClick={() => setLevel(level + 1)}
            data-repeats
          />
          <Paging
            {...{ number, count: pages.count }}
            onTurn={(to) => {
              setNumber(to);
              setLevel(0);
            }}
          />
        </div>
        <div>
          {MOVES.map(({ way, icon, x, y }) => (
            <Button
              key={way}
              icon={icon}
              aria-label={t(`reader.move.${way}`)}
              disabled={level === 0}
              onClick={() => move(x, y)}
              data-repeats
            />
          ))}
          <Button
            icon={RotateCw}
            aria-label={t('reader.turn')}
            onClick={() => {
              setQuarterTurns((quarterTurns + 1) % 4);
              setLevel(0);
            }}
            data-repeats
          />
        </div>
      </div>
    </div>
  );
}

interface ReaderProps {
  document: PlantDocument;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Every move has a button, since a glove can neither pinch nor drag. Key it by the file's hash. */
export function Reader({ document: { title, file }, bytes }: ReaderProps): ReactNode {
  const t = useWords();
  const [pages, setPages] = useState<Pages | 'failed'>();
  useEffect(() => {
    let isWanted = true;
    const opening = openPages(bytes, file.mediaType).catch(() => 'failed' as const);
    opening.then((opened) => isWanted && setPages(opened));
    return () => {
      isWanted = false;
      opening.then((opened) => opened !== 'failed' && opened.close());
    };
  }, [bytes, file.mediaType]);

  if (pages === 'failed') return <Notice tone="warn">{t('reader.failed')}</Notice>;
  if (!pages) return <output className="muted">{t('common.loading')}</output>;
  return <OpenReader pages={pages} title={title} />;
}
