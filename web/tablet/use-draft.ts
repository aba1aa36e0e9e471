import { canonicalJson } from '../../shared/hash.ts';
import type { Photo } from '../store/photos.ts';
import { useDraftChanges, useOwnDrafts } from './drafts/use-own-drafts.ts';

/**
 * Takes the fields to set, or a function that gives the whole new draft. `photo` is one that the
 * change adds. This still works after its form has gone.
 */
export type ChangeDraft<Fields> = (
  change: Partial<Fields> | ((before: Fields) => Fields),
  photo?: Photo,
) => void;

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
      const fields = typeof change === 'function' ? change(read()) : { ...read(), ...change };
      drafts.set(name, canonicalJson(fields) === canonicalJson(blank) ? undefined : fields, photo);
    },
  ];
}
