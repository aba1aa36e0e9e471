import type { Equipment } from '../../../shared/equipment/equipment.ts';
import type { Intent } from '../../../shared/protocol/request.ts';
import { MAX_UNDONE } from '../../../shared/tags/kinds.ts';
import { sameTag } from '../../../shared/tags/tag.ts';
import type { Words } from '../../../shared/words/words.ts';
import type { Mirror } from '../../view/mirror.ts';
import { changesTag } from '../equipment/view.ts';

function refTo({ id, name, code, type, parentId }: Equipment): Equipment {
  return { id, name, code, type, parentId };
}

export function attachIntent(t: Words, tag: string, equipment: Equipment): Intent {
  const body = { tag, equipment: refTo(equipment), ifTaken: t('scan.taken') };
  return { kind: 'tag.attach', body };
}

export function detachIntent(mirror: Mirror, tag: string, equipment: Equipment): Intent {
  const undoes = mirror
    .entriesWhere(changesTag)
    .flatMap(({ request: { kind, body, requestId } }) =>
      kind === 'tag.attach' && sameTag(body.tag, tag) ? requestId : [],
    )
    .slice(-MAX_UNDONE);
  return { kind: 'tag.detach', body: { tag, equipment: refTo(equipment), undoes } };
}
