import { type ReactNode, useCallback, useEffect, useState } from 'react';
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

interface FrameProps {
  /** Called again whenever it is another function. */
  read(): Promise<BlobPart | undefined>;
  name: string;
  /** What stands in the photo's place. */
  missing: ReactNode;
  caption?: ReactNode;
}

export function PhotoFrame({ read, name, missing, caption }: FrameProps): ReactNode {
  const [url, setUrl] = useState<string>();
  const [enlarged, setEnlarged] = useState(false);

  useEffect(() => {
    const made = read().then(
      (bytes) => bytes && URL.createObjectURL(new Blob([bytes], { type: 'image/jpeg' })),
      () => undefined,
    );
    let shown = true;
    made.then((next) => shown && setUrl(next));
    return () => {
      shown = false;
      made.then((old) => old && URL.revokeObjectURL(old));
    };
  }, [read]);

  return (
    <figure className="thumbnail">
      {url ? (
        <button type="button" onClick={() => setEnlarged(true)}>
          <img src={url} alt={name} />
        </button>
      ) : (
        <p className="muted">{missing}</p>
      )}
      <figcaption>{caption}</figcaption>
      {enlarged && url && <Enlarged {...{ url, name }} onClose={() => setEnlarged(false)} />}
    </figure>
  );
}

/** A photo with its own state, since photos travel apart from the requests that name them (T7). */
export function Thumbnail({ sha256, inDraft, alt }: ThumbnailProps): ReactNode {
  const t = useWords();
  const { store, drafts } = useRuntime();
  const state = useSelected((mirror) => mirror.photoState(sha256));
  const held = state !== undefined;
  const read = useCallback(
    async () => (held ? readPhotoBytes(store, sha256) : (await drafts.photo(sha256))?.jpeg),
    [store, drafts, sha256, held],
  );
  return (
    <PhotoFrame
      read={read}
      name={alt ?? t('term.photo')}
      missing={!held && !inDraft && t('photo.elsewhere')}
      caption={state && !inDraft && <SyncBadge state={state} />}
    />
  );
}
