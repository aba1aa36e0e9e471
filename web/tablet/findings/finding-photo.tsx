import { type ReactNode, useCallback, useEffect } from 'react';
import { fetchedPhotos, readFetchedPhoto } from '../../store/fetched-photos.ts';
import { updateLocal } from '../../store/store.ts';
import { useWords } from '../../ui/words.ts';
import { PHOTOS_KEPT, VIEWED_PHOTOS } from '../../view/photo-plan.ts';
import { useRuntime, useSelected } from '../context.ts';
import { useHeld } from '../documents/use-held.ts';
import { PhotoFrame, Thumbnail } from '../photos/thumbnail.tsx';

/** Half, so that looking back does not push out all that was fetched ahead. */
const VIEWED_KEPT = PHOTOS_KEPT / 2;

/** Another tablet's photo. Showing one that is not here asks for it. */
export function FetchedPhoto({ sha256, alt }: { sha256: string; alt?: string }): ReactNode {
  const t = useWords();
  const { store, sync } = useRuntime();
  const isHere = useHeld(fetchedPhotos)?.has(sha256);
  const read = useCallback(
    async () => (isHere ? readFetchedPhoto(sha256) : undefined),
    [isHere, sha256],
  );

  useEffect(() => {
    if (isHere !== false) return;
    const putFirst = (viewed: string[] = []): string[] =>
      [...new Set([sha256, ...viewed])].slice(0, VIEWED_KEPT);
    // Photos are fetched after a sync. With a full disk, the words below stay.
    updateLocal(store, VIEWED_PHOTOS, putFirst).then(sync.soon, () => {});
  }, [store, sync, sha256, isHere]);

  const missing = isHere === false && t('photo.notYetHere');
  return <PhotoFrame read={read} name={alt ?? t('term.photo')} missing={missing} />;
}

/** One of a finding's photos, whichever tablet took it. */
export function FindingPhoto({ sha256 }: { sha256: string }): ReactNode {
  const isOwn = useSelected((mirror) => mirror.photoState(sha256) !== undefined);
  return isOwn ? <Thumbnail sha256={sha256} /> : <FetchedPhoto sha256={sha256} />;
}
