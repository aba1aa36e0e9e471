import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportMapping, listKeptImports } from '../../../shared/import/again/api.ts';
import { urlOf } from '../../api/call.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';

/** Nothing, for a checklist that keeps no mapping. */
export function KeptMappingLink({ checklistId }: { checklistId: string }): ReactNode {
  const t = useWords();
  const params = { siteId: useSite().id, checklistId };
  const samples = useApi(listKeptImports, {}, { still: true }).data;
  if (!samples?.some((each) => each.checklistId === checklistId)) return null;
  return (
    <a className="button" href={urlOf(exportMapping, { params })} download>
      <Download aria-hidden />
      {t('again.download')}
    </a>
  );
}
