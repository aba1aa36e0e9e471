import { ImageOff } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { getPhoto } from '../../../shared/photos/api.ts';
import { SECOND_MS } from '../../../shared/time.ts';
import { urlOf } from '../../api/call.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import './photo.css';

const RETRY_MS = 10 * SECOND_MS;

/** A photo is uploaded after its answer (T7), so a missing one is fetched again until it arrives. */
export function Photo({ sha256, number }: { sha256: string; number: number }): ReactNode {
  const t = useWords();
  const url = urlOf(getPhoto, { params: { siteId: useSite().id, sha256 } });
  const [missing, setMissing] = useState(false);
  useEffect(() => {
    if (!missing) return;
    const timer = setInterval(
      () => Object.assign(new Image(), { onload: () => setMissing(false), src: url }),
      RETRY_MS,
    );
    return () => clearInterval(timer);
  }, [missing, url]);

  if (missing)
    return (
      <Badge tone="info" icon={ImageOff}>
        {t('rounds.photoWaiting')}
      </Badge>
    );
  return (
    <a href={url} target="_blank" rel="noreferrer">
      <img
        className="answer-photo"
        src={url}
        alt={t('rounds.photo', { number })}
        loading="lazy"
        onError={() => setMissing(true)}
      />
    </a>
  );
}
