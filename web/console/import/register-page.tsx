import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import {
  previewRegisterTable,
  type RegisterPreview,
  saveRegisterTable,
} from '../../../shared/import/equipment/api.ts';
import { MAX_FILE_MB } from '../../../shared/import/refusal.ts';
import { call } from '../../api/call.ts';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useWithSite } from '../api.ts';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { EntryChanges } from './entry-changes.tsx';
import { Faults, TableUpload, type Upload } from './table-upload.tsx';

function Preview({ preview, upload }: { preview: RegisterPreview; upload: Upload }): ReactNode {
  const { rowCount, changes, problem, faults, unused, digest } = preview;
  const t = useWords();
  const [, navigate] = useLocation();
  const save = useAction(saveRegisterTable);
  const input = { ...upload, query: { ...upload.query, digest } };
  if (faults.length > 0)
    return <Faults faults={faults} causeOf={({ code }) => t(`tables.fault.${code}`)} />;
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
  return (
    <>
      <Heading title={t('tables.import')} lead={t('tables.lead')} />
      <TableUpload<RegisterPreview>
        prompt={t('tables.drop', { fileMb: MAX_FILE_MB })}
        preview={(upload) => call(previewRegisterTable, withSite(upload))}
      >
        {(preview, upload) => <Preview {...{ preview, upload }} />}
      </TableUpload>
    </>
  );
}
