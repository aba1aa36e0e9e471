import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { MAX_TAG_LENGTH } from '../../../shared/equipment/equipment.ts';
import { Button } from '../../ui/button.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import '../rounds/dialogs.css';

interface ViewfinderProps {
  hasNfc: boolean;
  onCodes(codes: string[]): void;
}

/** The camera, and a box for the code of a label that it cannot read. */
export function Viewfinder({ hasNfc, onCodes }: ViewfinderProps): ReactNode {
  const t = useWords();
  const video = useRef<HTMLVideoElement>(null);
  const [noCamera, setNoCamera] = useState(false);
  const [typed, setTyped] = useState('');
  const onSeen = useEffectEvent(onCodes);

  useEffect(() => {
    const stop = new AbortController();
    async function scan(): Promise<void> {
      const { watchCamera } = await import('./camera.ts');
      if (!video.current) return;
      for await (const codes of watchCamera(video.current, stop.signal)) onSeen(codes);
    }
    scan().catch(() => setNoCamera(true));
    return () => stop.abort();
  }, []);

  return (
    <>
      <video ref={video} className="viewfinder" hidden={noCamera} autoPlay muted playsInline />
      <div role="status">
        {noCamera ? <Notice tone="warn">{t('scan.noCamera')}</Notice> : <p>{t('scan.aim')}</p>}
        {hasNfc && <p>{t('scan.nfc')}</p>}
      </div>
      <form
        className="row typed-code"
        onSubmit={(event) => {
          event.preventDefault();
          onCodes([typed]);
        }}
      >
        <Input
          label={t('scan.type')}
          autoCapitalize="characters"
          autoComplete="off"
          spellCheck={false}
          maxLength={MAX_TAG_LENGTH}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" disabled={typed.trim() === ''}>
          {t('scan.go')}
        </Button>
      </form>
    </>
  );
}
