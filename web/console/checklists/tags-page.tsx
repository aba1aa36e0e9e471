import type { ReactNode } from 'react';
import { tagText } from '../../../shared/checklists/tag.ts';
import { useWords } from '../../ui/words.ts';
import { Loaded } from '../shell/loaded.tsx';
import { useChecklistId, useLatestVersion } from './queries.ts';
import { TagSheet } from './tag-sheet.tsx';

export default function TagsPage(): ReactNode {
  const t = useWords();
  const query = useLatestVersion(useChecklistId());
  return (
    <Loaded query={query}>
      {({ id, title: where, sections }) => (
        <TagSheet
          title={where}
          lead={t('tags.lead')}
          back={`/checklists/${id}`}
          allLabel={t('tags.all')}
          tags={sections.map((section) => ({
            text: tagText(section.id),
            title: section.title,
            where,
          }))}
        />
      )}
    </Loaded>
  );
}
