import { Download, Share } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSelected } from '../context.ts';
import { handOut } from './hand-out.ts';

interface SaveFileProps {
  label: string;
  /** Goes into the file's name, before the tablet's name and the time. */
  kind: string;
  read(): Promise<unknown>;
}

export function SaveFile({ label, kind, read }: SaveFileProps): ReactNode {
  const t = useWords();
  const tabletName = useSelected((mirror) => mirror.link?.name);
  const [step, setStep] = useState<'ready' | 'reading' | 'failed'>('ready');
  const [made, setMade] = useState<File>();

  async function offer(file: File): Promise<void> {
    setMade((await handOut(file)) === 'needs_tap' ? file : undefined);
  }

  async function save(): Promise<void> {
    setStep('reading');
    const name = `shiftcheck ${kind} ${tabletName} ${new Date().toISOString().slice(0, 16)}`;
    try {
      const fileName = `${name.replace(/[^\p{L}\p{N}]+/gu, '-')}.json`;
      await offer(new File([JSON.stringify(await read())], fileName, { type: 'application/json' }));
      setStep('ready');
    } catch {
      setStep('failed');
    }
  }

  return (
    <div className="row">
      <Button icon={Download} disabled={step === 'reading'} onClick={save}>
        {label}
      </Button>
      {made && (
        <Button look="primary" icon={Share} onClick={() => offer(made)}>
          {t('outbox.share')}
        </Button>
      )}
      {step === 'failed' && <Notice tone="alarm">{t('outbox.saveFailed')}</Notice>}
    </div>
  );
}
