import { type LucideIcon, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useJustShown } from '../double-tap.ts';
import './drafts.css';

interface AskFirstProps {
  label: string;
  icon?: LucideIcon;
  /** None when nothing would be lost, so that one tap is enough. */
  question: ReactNode;
  /** The word that answers yes, if it is not `label`. */
  yes?: string;
  onConfirm(): unknown;
}

function Question(props: AskFirstProps & { onClose(): void }): ReactNode {
  const { label, question, yes = label, onConfirm, onClose } = props;
  const t = useWords();
  const justShown = useJustShown();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.focus(), []);

  function confirm(): void {
    onClose();
    onConfirm();
  }

  return (
    <div ref={box} role="alert" tabIndex={-1} className="ask-first stack">
      <Notice tone="warn">{question}</Notice>
      <div className="row">
        <Button look="danger" disabled={justShown} onClick={confirm}>
          {yes}
        </Button>
        <Button disabled={justShown} onClick={onClose}>
          {t('unsaved.keep')}
        </Button>
      </div>
    </div>
  );
}

/** A button that would lose someone's input. It asks in its own place before it does. */
export function AskFirst(props: AskFirstProps): ReactNode {
  const { label, icon, question, onConfirm } = props;
  const [asking, setAsking] = useState(false);
  if (asking && question) return <Question {...props} onClose={() => setAsking(false)} />;
  return (
    <Button icon={icon} onClick={() => (question ? setAsking(true) : onConfirm())}>
      {label}
    </Button>
  );
}

type Confirmed = Pick<AskFirstProps, 'onConfirm'>;

export function RemovePhoto({ onConfirm }: Confirmed): ReactNode {
  const t = useWords();
  const label = t('common.remove');
  return <AskFirst icon={Trash2} question={t('photo.removeAsk')} {...{ label, onConfirm }} />;
}

export function Discard({ onConfirm }: Confirmed): ReactNode {
  const t = useWords();
  return (
    <AskFirst
      label={t('unsaved.discard')}
      question={t('unsaved.discardAsk')}
      onConfirm={onConfirm}
    />
  );
}

/** Cancels a form, which drops its draft. */
export function CancelForm({ hasDraft, onConfirm }: Confirmed & { hasDraft: boolean }): ReactNode {
  const t = useWords();
  return (
    <AskFirst
      label={t('common.cancel')}
      question={hasDraft ? t('unsaved.discardAsk') : undefined}
      yes={t('unsaved.discard')}
      onConfirm={onConfirm}
    />
  );
}
