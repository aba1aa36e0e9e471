import { X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './button.tsx';
import { useWords } from './words.ts';

interface DialogProps {
  title: string;
  wide?: boolean;
  className?: string;
  onClose(): void;
  children: ReactNode;
}

/** Modal for as long as it is rendered. Focus starts on a child marked `data-autofocus`. */
export function Dialog({ title, wide, className, onClose, children }: DialogProps): ReactNode {
  const t = useWords();
  const titleId = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    dialog.current?.showModal();
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    return () => {
      if (document.activeElement === document.body) opener?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      className={['dialog', wide && 'wide', className].filter(Boolean).join(' ')}
      aria-labelledby={titleId}
      // React passes these on to a dialog that this one was opened from.
      onCancel={(event) => event.stopPropagation()}
      onClose={(event) => {
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="stack">
        <div className="row dialog-head">
          <h2 id={titleId} className="grow">
            {title}
          </h2>
          <Button look="quiet" icon={X} aria-label={t('common.close')} onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}
