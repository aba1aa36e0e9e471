import { canonicalJson } from '../../shared/hash.ts';
import type { Photo } from '../store/photos.ts';
import { useDraftChanges, useOwnDrafts } from './drafts/use-own-drafts.ts';

/** `photo` is one that the changed draft newly names. This still works after its form has gone. */
export type ChangeDraft<Fields> = (change: (before: Fields) => Fields, photo?: Photo) => void;

/**
 * A form's fields, kept on disk for whoever is signed in. A draft that equals `blank` is dropped.
 * `describe.ts` says what each name is called in the list of unsaved work.
 */
export function useDraft<Fields extends object>(
  name: string,
  blank: Fields,
): [Fields, ChangeDraft<Fields>] {
  const drafts = useOwnDrafts();
  useDraftChanges(drafts.everyone, name);
  const read = (): Fields => ({ ...blank, ...drafts.get(name) });
  return [
    read(),
    (change, photo) => {
      const fields = change(read());
      drafts.set(name, canonicalJson(fields) === canonicalJson(blank) ? undefined : fields, photo);
    },
  ];
}
