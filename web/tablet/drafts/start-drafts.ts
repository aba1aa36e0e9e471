import { type Draft, type DraftKey, type DraftStore, openDraftStore } from '../../store/drafts.ts';
import { createDrafts, type Drafts, wordsOf } from './drafts.ts';

/** Version 0.1.0 kept its drafts in this item of localStorage, under "operator id/name". */
const OLD_ITEM = 'drafts';

type OldStorage = Pick<Storage, 'getItem' | 'removeItem'>;
type Tabs = Pick<BroadcastChannel, 'postMessage' | 'addEventListener'>;

async function adoptOldDrafts(drafts: Drafts, storage: OldStorage): Promise<void> {
  const old: Record<string, { fields?: object } | null> = JSON.parse(
    storage.getItem(OLD_ITEM) ?? '{}',
  );
  const written = Object.entries(old).map(([path, stored]) => {
    const [operatorId = '', name = ''] = path.split(/\/(.*)/);
    const isTaken = drafts.named(name).some((draft) => draft.operatorId === operatorId);
    const fields = stored?.fields ?? {};
    // It also kept forms that were opened and left blank.
    if (isTaken || wordsOf(fields).length === 0) return true;
    return drafts.set([operatorId, name], { operatorId, name, fields });
  });
  if ((await Promise.all(written)).every(Boolean)) storage.removeItem(OLD_ITEM);
}

/** Never fails: an operator must be able to work even if the drafts cannot be read. */
export async function startDrafts(
  store: DraftStore = openDraftStore(),
  tabs: Tabs = new BroadcastChannel('shiftcheck-drafts'),
  oldStorage: OldStorage = localStorage,
): Promise<Drafts> {
  const drafts = createDrafts(store, (...change) => tabs.postMessage(change));
  const stored = await store
    .readAll()
    .catch(store.readAll)
    .catch(() => []);
  for (const draft of stored) if (draft.fields) drafts.show([draft.operatorId, draft.name], draft);
  tabs.addEventListener('message', ({ data }: MessageEvent<[DraftKey, Draft | undefined]>) =>
    drafts.show(...data),
  );
  await adoptOldDrafts(drafts, oldStorage).catch(() => {});
  return drafts;
}
