import { type ReactNode, useEffect, useState } from 'react';
import { readPhotoBytes } from '../../store/photos.ts';
import { SyncBadge } from '../../ui/sync-badge.tsx';
import { useWords } from '../../ui/words.ts';
import { useRuntime, useSelected } from '../context.ts';
import { deferred } from '../deferred.tsx';
import './photos.css';

const Enlarged = deferred(() => import('./enlarged.tsx'));

interface ThumbnailProps {
  sha256: string;
  /** It has been taken, and not yet saved. */
  inDraft?: boolean;
  alt?: string;
}

/** A photo with its own state, since photos travel apart from the requests that name them (T7). */
export function Thumbnail({ sha256, inDraft, alt }: ThumbnailProps): ReactNode {
  const t = useWords();
  const { store, drafts } = useRuntime();
  const state = useSelected((mirror) => mirror.photoState(sha256));
  const held = state !== undefined;
  const [url, setUrl] = useState<string>();
  const [enlarged, setEnlarged] = useState(false);
  const name = alt ?? t('term.photo');

  useEffect(() => {
    const stored = held
      ? readPhotoBytes(store, sha256)
      : drafts.photo(sha256).then((photo) => photo?.jpeg);
    const made = stored.then(
      (bytes) => bytes && URL.createObjectURL(new Blob([bytes], { type: 'image/jpeg' })),
      () => undefined,
    );
    let shown = true;
    made.then((next) => shown && setUrl(next));
    return () => {
      shown = false;
      made.then((old) => old && URL.revokeObjectURL(old));
    };
  }, [store, drafts, sha256, held]);

  return (
    <figure className="thumbnail">
      {url ? (
        <button type="button" onClick={() => setEnlarged(true)}>
          <img src={url} alt={name} />
        </button>
      ) : (
        <p className="muted">{!held && !inDraft && t('photo.elsewhere')}</p>
      )}
      <figcaption>{state && !inDraft && <SyncBadge state={state} />}</figcaption>
      {enlarged && url && <Enlarged {...{ url, name }} onClose={() => setEnlarged(false)} />}
    </figure>
  );
}
