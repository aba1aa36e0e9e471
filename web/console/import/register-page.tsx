import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import {
  previewRegisterTable,
  type RegisterPreview,
  saveRegisterTable,
} from '../../../shared/import/equipment/api.ts';
import type { RowFault } from '../../../shared/import/equipment/register-table.ts';
import { MAX_FILE_MB, refusal } from '../../../shared/import/refusal.ts';
import { call } from '../../api/call.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { type Input, useAction, useWithSite } from '../api.ts';
import { useFirst } from '../register/use-first.tsx';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure } from '../shell/loaded.tsx';
import { ChooseFile, READ_TIMEOUT_MS } from './choose-file.tsx';
import { EntryChanges } from './entry-changes.tsx';
import { refusalText } from './refusal-text.ts';

const FAULTS_AT_ONCE = 20;

type Upload = Input<typeof previewRegisterTable> & { query: { fileName: string } };

function Faults({ faults }: { faults: RowFault[] }): ReactNode {
  const t = useWords();
  const [shown, more] = useFirst(faults, FAULTS_AT_ONCE);
  return (
    <Notice tone="alarm">
      <strong>{t('tables.mend')}</strong>
      <ul>
        {shown.map(({ source: { sheet, row }, code, text }, at) => (
          <li key={at}>
            {sheet} {t('import.refusedRow', { row })} · <q>{text}</q> · {t(`tables.fault.${code}`)}
          </li>
        ))}
      </ul>
      {more}
    </Notice>
  );
}

function Preview({ preview, upload }: { preview: RegisterPreview; upload: Upload }): ReactNode {
  const { rowCount, changes, problem, faults, unused, digest } = preview;
  const t = useWords();
  const [, navigate] = useLocation();
  const save = useAction(saveRegisterTable);
  const input = { ...upload, query: { ...upload.query, digest } };
  if (faults.length > 0) return <Faults faults={faults} />;
  return (
    <>
      {unused.length > 0 && (
        <Notice tone="warn">{t('tables.unused', { names: t.list(unused) })}</Notice>
      )}
      {changes.length > 0 && (
        <Form
          submitLabel={t('tables.save', { count: changes.length })}
          change={save}
          onSubmit={() => save.mutate(input, { onSuccess: () => navigate('/equipment') })}
        />
      )}
      {changes.length === 0 && !problem && <Notice>{t('tables.same', { count: rowCount })}</Notice>}
      <EntryChanges {...{ changes, problem }} />
    </>
  );
}

export default function RegisterImportPage(): ReactNode {
  const t = useWords();
  const withSite = useWithSite();
  const read = useMutation({
    async mutationFn(file: File) {
      if (file.size > previewRegisterTable.maxBodyBytes) return refusal('too-large');
      const body = new Uint8Array(await file.arrayBuffer());
      const upload: Upload = { query: { fileName: file.name }, body, timeoutMs: READ_TIMEOUT_MS };
      return { ...(await call(previewRegisterTable, withSite(upload))), upload };
    },
  });
  const { data: result, variables: file } = read;
  return (
    <>
      <Heading title={t('tables.import')} lead={t('tables.lead')} />
      <ChooseFile
        fileName={file?.name}
        prompt={t('tables.drop', { fileMb: MAX_FILE_MB })}
        onChoose={(chosen) => chosen && read.mutate(chosen)}
      />
      {read.isPending && (
        <output className="row">
          <progress aria-hidden /> {t('import.reading', { name: file?.name })}
        </output>
      )}
      <Failure error={read.error} />
      {result?.outcome === 'refused' && <Notice tone="alarm">{refusalText(t, result)}</Notice>}
      {result?.outcome === 'previewed' && <Preview preview={result} upload={result.upload} />}
    </>
  );
}
