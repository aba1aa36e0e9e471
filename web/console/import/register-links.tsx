import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportRegisterCsv, exportRegisterXlsx } from '../../../shared/import/equipment/api.ts';
import { urlOf } from '../../api/call.ts';
import { LinkButton } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useMay, useSite } from '../api.ts';
import { ExportLinks } from './export-links.tsx';

/** The register's ways out and in, as a table. */
export function RegisterTableLinks(): ReactNode {
  const t = useWords();
  const input = { params: { siteId: useSite().id } };
  const urls = { XLSX: urlOf(exportRegisterXlsx, input), CSV: urlOf(exportRegisterCsv, input) };
  return (
    <>
      <ExportLinks urls={urls} />
      {useMay('supervisor') && (
        <LinkButton icon={Upload} href="/equipment/import">
          {t('tables.import')}
        </LinkButton>
      )}
    </>
  );
}
