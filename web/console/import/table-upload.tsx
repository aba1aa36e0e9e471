import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { importSheet } from '../../../shared/import/api.ts';
import { type Refusal, refusal } from '../../../shared/import/refusal.ts';
import type { Source } from '../../../shared/import/sheet.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { Input } from '../api.ts';
import { useFirst } from '../register/use-first.tsx';
import { Failure } from '../shell/loaded.tsx';
import { ChooseFile, READ_TIMEOUT_MS } from './choose-file.tsx';
import { refusalText } from './refusal-text.ts';

const FAULTS_AT_ONCE = 20;

export type Upload = Input<typeof importSheet> & { query: { fileName: string } };

interface FaultsProps<Fault> {
  faults: Fault[];
  causeOf(fault: Fault): string;
}

export function Faults<Fault extends { source: Source; text: string }>({
  faults,
  causeOf,
}: FaultsProps<Fault>): ReactNode {
  const t = useWords();
  const [shown, more] = useFirst(faults, FAULTS_AT_ONCE);
  return (
    <Notice tone="alarm">
      <strong>{t('tables.mend')}</strong>
      <ul>
        {shown.map((fault, at) => (
          <li key={at}>
            {fault.source.sheet} {t('import.refusedRow', { row: fault.source.row })} ·{' '}
            {fault.text && (
              <>
                <q>{fault.text}</q> ·{' '}
              </>
            )}
            {causeOf(fault)}
          </li>
        ))}
      </ul>
      {more}
    </Notice>
  );
}

interface TableUploadProps<Preview> {
  prompt: string;
  preview(upload: Upload): Promise<Preview | Refusal>;
  children(preview: Preview, upload: Upload): ReactNode;
}

/** Takes a file, and shows what the server says that it would change. */
export function TableUpload<Preview extends { outcome: 'previewed' }>({
  prompt,
  preview,
  children,
}: TableUploadProps<Preview>): ReactNode {
  const t = useWords();
  const read = useMutation({
    async mutationFn(file: File): Promise<{ result: Preview | Refusal; upload?: Upload }> {
      if (file.size > importSheet.maxBodyBytes) return { result: refusal('too-large') };
      const body = new Uint8Array(await file.arrayBuffer());
      const upload: Upload = { query: { fileName: file.name }, body, timeoutMs: READ_TIMEOUT_MS };
      return { result: await preview(upload), upload };
    },
  });
  const { result, upload } = read.data ?? {};
  const name = read.variables?.name;
  return (
    <>
      <ChooseFile fileName={name} prompt={prompt} onChoose={(file) => file && read.mutate(file)} />
      {read.isPending && (
        <output className="row">
          <progress aria-hidden /> {t('import.reading', { name })}
        </output>
      )}
      <Failure error={read.error} />
      {result?.outcome === 'refused' && <Notice tone="alarm">{refusalText(t, result)}</Notice>}
      {result?.outcome === 'previewed' && upload && children(result, upload)}
    </>
  );
}
