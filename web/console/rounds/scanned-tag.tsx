import { Tag, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { findEquipment } from '../../../shared/register/machine-api.ts';
import { tagForRecord } from '../../../shared/tags/tag.ts';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';

/** Which tag was scanned, and what has become of it, since a wrong tag proves no visit. */
export function ScannedTag({ tag, sectionId }: { tag: string; sectionId: string }): ReactNode {
  const t = useWords();
  const named = useApi(findEquipment, { query: { code: tag } }, { still: true }).data;
  const own = useApi(findEquipment, { query: { id: sectionId } }, { still: true }).data;
  const entry = named?.entry;
  return (
    <>
      <span className="typed">{tagForRecord(tag, t)}</span>{' '}
      {named && !entry && (
        <Badge tone="warn" icon={TriangleAlert}>
          {t('entry.tagGone')}
        </Badge>
      )}
      {entry && own && entry.id !== own.entry?.id && (
        <Badge icon={Tag}>{t('entry.tagOn', { name: entry.name })}</Badge>
      )}
    </>
  );
}
