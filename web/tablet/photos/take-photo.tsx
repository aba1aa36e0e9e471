import { Camera, Hourglass } from 'lucide-react';
import pLimit from 'p-limit';
import { type ReactNode, useRef, useState } from 'react';
import type { Photo } from '../../store/photos.ts';
import { Button } from '../../ui/button.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';

interface TakePhotoProps {
  label?: string;
  disabled?: boolean;
  /** Nothing is stored yet: record the photo with the request that names it. */
  onPhoto(photo: Photo): unknown;
}

/** Opens the camera. Photos are handed over one at a time, in the order in which they were taken. */
export function TakePhoto({ label, disabled, onPhoto }: TakePhotoProps): ReactNode {
  const t = useWords();
  const input = useRef<HTMLInputElement>(null);
  // A tablet has no memory for several full-size pictures at once.
  const [oneAtATime] = useState(() => pLimit(1));
  const [waiting, setWaiting] = useState(0);
  const [unreadable, setUnreadable] = useState(false);

  function take(file: File): void {
    setUnreadable(false);
    setWaiting((count) => count + 1);
    oneAtATime(() =>
      import('../../ui/shrink-photo.ts')
        .then(({ shrinkPhoto }) => shrinkPhoto(file))
        .then(onPhoto, () => setUnreadable(true)),
    ).finally(() => setWaiting((count) => count - 1));
  }

  return (
    <>
      <Button
        icon={waiting > 0 ? Hourglass : Camera}
        disabled={disabled}
        onClick={() => input.current?.click()}
      >
        {label ?? t('photo.take')}
      </Button>
      <input
        ref={input}
        hidden
        type="file"
        accept="image/*"
        capture="environment"
        onChange={({ target }) => {
          const [file] = target.files ?? [];
          if (file) take(file);
          // Or the same file, chosen again, would go unnoticed.
          target.value = '';
        }}
      />
      {unreadable && <Notice tone="alarm">{t('photo.unreadable')}</Notice>}
    </>
  );
}
