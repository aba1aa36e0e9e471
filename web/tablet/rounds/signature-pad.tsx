import { type PointerEvent, type ReactNode, useRef, useState } from 'react';

/** The box and the length that a `sign` request allows. */
const BOX = { width: 600, height: 200 };
const MAX_PATH_LENGTH = 20_000;

interface SignaturePadProps {
  label: string;
  path: string;
  /** Gets the whole signature each time that the pen lifts. */
  onDraw(path: string): void;
}

function pointOf({ currentTarget, clientX, clientY }: PointerEvent): string {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const within = (share: number, size: number): number =>
    Math.round(Math.min(1, Math.max(0, share)) * size);
  return `${within((clientX - left) / width, BOX.width)} ${within((clientY - top) / height, BOX.height)}`;
}

export function SignaturePad({ label, path, onDraw }: SignaturePadProps): ReactNode {
  // One pointer at a time, so that a resting palm draws nothing.
  const pen = useRef<number>(undefined);
  const [stroke, setStroke] = useState('');
  const drawn = useRef('');

  function add(step: string): void {
    if (path.length + drawn.current.length + step.length <= MAX_PATH_LENGTH) drawn.current += step;
    setStroke(drawn.current);
  }

  function lift({ pointerId }: PointerEvent): void {
    if (pen.current !== pointerId) return;
    pen.current = undefined;
    onDraw(path + drawn.current);
    drawn.current = '';
    setStroke('');
  }

  return (
    <svg
      className="signature-pad"
      viewBox={`0 0 ${BOX.width} ${BOX.height}`}
      role="img"
      aria-label={label}
      onPointerDown={(event) => {
        if (pen.current !== undefined) return;
        pen.current = event.pointerId;
        event.currentTarget.setPointerCapture(event.pointerId);
        add(`M${pointOf(event)}L${pointOf(event)}`);
      }}
      onPointerMove={(event) => {
        if (pen.current === event.pointerId) add(`L${pointOf(event)}`);
      }}
      onLostPointerCapture={lift}
    >
      <path d={path + stroke} />
    </svg>
  );
}
