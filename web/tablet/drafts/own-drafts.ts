import type { Draft } from '../../store/drafts.ts';
import type { Photo } from '../../store/photos.ts';
import type { Drafts } from './drafts.ts';

/** One operator's drafts. Of a colleague's draft they can learn only who left it. */
export interface OwnDrafts {
  operatorId: string;
  everyone: Drafts;
  get<Fields extends object>(name: string): Fields | undefined;
  /** Without `fields`, drops the draft. `photo` is one that `fields` newly names. */
  set(name: string, fields: object | undefined, photo?: Photo): void;
  /** The ids of the other operators who have a draft of this name. */
  leftBy(name: string): string[];
}

export function draftsOf(everyone: Drafts, operatorId: string, address?: string): OwnDrafts {
  const isOwn = (draft: Draft): boolean => draft.operatorId === operatorId;
  return {
    operatorId,
    everyone,
    get: <Fields>(name: string) => everyone.named(name).find(isOwn)?.fields as Fields | undefined,

    set(name, fields, photo) {
      if (fields || everyone.named(name).some(isOwn))
        everyone.set([operatorId, name], fields && { operatorId, name, fields, address }, photo);
    },

    leftBy: (name) =>
      everyone.named(name).flatMap((draft) => (isOwn(draft) ? [] : draft.operatorId)),
  };
}
