import type { Draft, DraftKey, DraftStore } from '../../store/drafts.ts';
import type { Photo } from '../../store/photos.ts';

/**
 * Everything on this tablet that was typed or photographed and not saved. A draft has no age: it
 * stays until it is saved or its operator discards it, so no clock can delete one.
 */
export interface Drafts {
  /** Every operator's draft of one name. The list keeps its identity until one of them changes. */
  named(name: string): Draft[];
  all(): Draft[];
  /** Without a `name`, follows every draft. */
  subscribe(listener: () => void, name?: string): () => void;
  /** Shows at once, and tells later whether the disk took it. If not, it lasts as long as the page. */
  set(key: DraftKey, draft: Draft | undefined, photo?: Photo): Promise<boolean>;
  photo(sha256: string): Promise<Photo | undefined>;
  /** Shows a change that is already on disk. */
  show(key: DraftKey, draft: Draft | undefined): void;
}

const NONE: Draft[] = [];

/** A draft names its photos by their hashes, in a list or a record called `photos`. */
export function photosOf(fields: { photos?: object } | undefined): string[] {
  return Object.values(fields?.photos ?? {});
}

const TYPED_FIELDS = ['title', 'place', 'sku', 'price', 'typed', 'note', 'reason'];

/** What was typed in a draft, as against ticked, drawn or photographed. */
export function wordsOf(fields: { candidates?: object[] }): string[] {
  if (fields.candidates) return fields.candidates.flatMap(wordsOf);
  return TYPED_FIELDS.flatMap((name) => (fields as Record<string, string>)[name] || []);
}

/** Without a store, as in a preview, drafts stay in memory. */
export function createDrafts(
  store?: DraftStore,
  onWritten?: (key: DraftKey, draft: Draft | undefined) => void,
): Drafts {
  const byName = new Map<string, Draft[]>();
  // By name, so that a key press wakes only the check that it is for.
  const listeners = new Map<string | undefined, Set<() => void>>();
  const unwrittenPhotos = new Map<string, Photo>();
  let everything: Draft[] | undefined;

  const named = (name: string): Draft[] => byName.get(name) ?? NONE;
  const find = ([operatorId, name]: DraftKey): Draft | undefined =>
    named(name).find((draft) => draft.operatorId === operatorId);

  function all(): Draft[] {
    everything ??= [...byName.values()].flat();
    return everything;
  }

  function show([operatorId, name]: DraftKey, draft: Draft | undefined): void {
    const others = named(name).filter((other) => other.operatorId !== operatorId);
    if (draft || others.length > 0) byName.set(name, others.concat(draft ?? []));
    else byName.delete(name);
    everything = undefined;
    for (const topic of [name, undefined])
      for (const listener of listeners.get(topic) ?? []) listener();
  }

  const isUnused = (sha256: string): boolean =>
    !all().some(({ fields }) => photosOf(fields).includes(sha256));

  /** Stores the draft as it now stands, so that a second try never brings back an older one. */
  async function write(key: DraftKey, photosBefore: string[]): Promise<boolean> {
    const draft = find(key);
    const addPhotos = photosOf(draft?.fields).flatMap((each) => unwrittenPhotos.get(each) ?? []);
    const dropPhotos = photosBefore.filter(isUnused);
    for (const sha256 of dropPhotos) unwrittenPhotos.delete(sha256);
    if (!store) return false;
    await store.write({ key, draft, addPhotos, dropPhotos });
    for (const { sha256 } of addPhotos) unwrittenPhotos.delete(sha256);
    onWritten?.(key, draft);
    return true;
  }

  return {
    named,
    all,
    show,

    subscribe(listener, name) {
      const following = listeners.get(name) ?? new Set();
      listeners.set(name, following.add(listener));
      return () => following.delete(listener);
    },

    set(key, draft, photo) {
      const photosBefore = photosOf(find(key)?.fields);
      if (photo) unwrittenPhotos.set(photo.sha256, photo);
      show(key, draft);
      return write(key, photosBefore)
        .catch(() => write(key, photosBefore))
        .catch(() => false);
    },

    photo: async (sha256) =>
      unwrittenPhotos.get(sha256) ?? store?.readPhoto(sha256).catch(() => undefined),
  };
}
