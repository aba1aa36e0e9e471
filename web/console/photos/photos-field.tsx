import type { ReactNode } from 'react';
import { MAX_PHOTOS_PER_NOTE } from '../../../shared/findings/kinds.ts';
import { loadPhoto } from '../../../shared/photos/api.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { call } from '../../api/call.ts';
import { Input } from '../../ui/field.tsx';
import { shrinkPhoto } from '../../ui/shrink-photo.ts';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';

export function PhotosField(): ReactNode {
  const t = useWords();
  const hint = t('findings.photosHint', { count: MAX_PHOTOS_PER_NOTE });
  return (
    <Input
      label={t('term.photos')}
      hint={hint}
      name="photos"
      type="file"
      accept="image/*"
      multiple
    />
  );
}

/** Stores what a form's `PhotosField` holds, and gives the hashes. */
export function useStorePhotos(): (form: FormData) => Promise<string[]> {
  const t = useWords();
  const siteId = useSite().id;
  return async (form) => {
    const files = (form.getAll('photos') as File[]).filter(({ name }) => name);
    if (files.length > MAX_PHOTOS_PER_NOTE) {
      throw new Error(t('findings.tooManyPhotos', { count: MAX_PHOTOS_PER_NOTE }));
    }
    const hashes: string[] = [];
    for (const file of files) {
      const { sha256, jpeg } = await shrinkPhoto(file).catch(() => {
        throw new Error(t('findings.unreadablePhoto', { name: file.name }));
      });
      const body = new Uint8Array(jpeg);
      await call(loadPhoto, { params: { siteId, sha256 }, body, timeoutMs: MINUTE_MS });
      hashes.push(sha256);
    }
    return hashes;
  };
}
