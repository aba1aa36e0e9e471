import { Delete } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';

/** The text box keeps the focus, so that a hardware keyboard works between taps. */
function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}

/** Edits the text of the form that it is in, and submits it. */
export function Keypad({ onEdit }: { onEdit(edit: (typed: string) => string): void }): ReactNode {
  const t = useWords();
  const key = (face: ReactNode, edit: (typed: string) => string, name?: string): ReactNode => (
    <Button
      key={name ?? String(face)}
      aria-label={name}
      data-repeats
      onMouseDown={keepFocus}
      onClick={() => onEdit(edit)}
    >
      {face}
    </Button>
  );
  const mark = (face: string, name?: string): ReactNode => key(face, (typed) => typed + face, name);
  const digits = (faces: string): ReactNode => [...faces].map((face) => mark(face));

  return (
    <div className="keys keypad">
      {digits('123')}
      {key(<Delete aria-hidden />, (typed) => [...typed].slice(0, -1).join(''), t('keypad.erase'))}
      {digits('456')}
      {key(
        '−',
        (typed) => (typed.startsWith('-') ? typed.slice(1) : `-${typed}`),
        t('keypad.minus'),
      )}
      {digits('789')}
      {mark(',', t('keypad.comma'))}
      {digits('0')}
      {mark('.', t('keypad.point'))}
      <Button type="submit" look="primary" className="keypad-save" onMouseDown={keepFocus}>
        {t('keypad.save')}
      </Button>
    </div>
  );
}
