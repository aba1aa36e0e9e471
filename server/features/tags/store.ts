import { keyedBy, type Store } from '../../core/sync/store.ts';
import { undoneTags } from './tables.ts';

export const undoneTagStore: Store<true, typeof undoneTags> = {
  ...keyedBy(undoneTags, 'attachId'),
  toRow: () => true,
  toRecord: (_, { siteId, key: attachId }) => ({ siteId, attachId }),
};
