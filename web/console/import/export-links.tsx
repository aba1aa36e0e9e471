import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';

export function ExportLinks({ urls }: { urls: Record<'XLSX' | 'CSV', string> }): ReactNode {
  const t = useWords();
  return Object.entries(urls).map(([format, url]) => (
    <a key={format} className="button" href={url} download>
      <Download aria-hidden />
      {t('checklistPage.export', { format })}
    </a>
  ));
}
