import type { ReactNode } from 'react';
import { matching } from '../../../shared/register/tree.ts';
import { equipmentTagText } from '../../../shared/tags/tag.ts';
import { useWords } from '../../ui/words.ts';
import { TagSheet } from '../checklists/tag-sheet.tsx';
import { useAddress } from '../shell/address.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useFirst } from './use-first.tsx';
import { pathText, useTree } from './use-tree.ts';

/** Twenty pages. */
const TAGS_AT_ONCE = 200;

/** A tag for each entry that the Equipment page's filters leave, or for one and all that is in it. */
export default function EquipmentTagsPage(): ReactNode {
  const t = useWords();
  const { query, nodes } = useTree();
  const filters = useAddress().query;
  const within = filters.get('within');
  const chosen = matching(nodes, filters.get('search') ?? '', filters.get('type') ?? '').filter(
    ({ entry, places }) => !within || [entry, ...places].some(({ id }) => id === within),
  );
  const [shown, more] = useFirst(chosen, TAGS_AT_ONCE);
  return (
    <Loaded query={query}>
      {() => (
        <>
          <TagSheet
            title={t('register.title')}
            lead={t('tags.equipmentLead')}
            back={within ? `/equipment/${within}` : `/equipment?${filters}`}
            allLabel={t('common.all')}
            tags={shown.map(({ entry: { id, name, code }, places }) => ({
              ...{ text: equipmentTagText(id), title: name, code },
              where: pathText(places),
            }))}
          />
          <div className="screen-only">{more}</div>
        </>
      )}
    </Loaded>
  );
}
