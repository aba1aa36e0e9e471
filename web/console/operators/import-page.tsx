import { Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import {
  type OperatorPreview,
  previewOperatorTable,
  saveOperatorTable,
} from '../../../shared/import/operators/api.ts';
import { MAX_FILE_MB } from '../../../shared/import/refusal.ts';
import { call } from '../../api/call.ts';
import { Badge, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useWithSite } from '../api.ts';
import { Faults, TableUpload, type Upload } from '../import/table-upload.tsx';
import { Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Table } from '../shell/table.tsx';
import { OPERATOR_COLUMNS, OperatorCells } from './cells.tsx';

function Changes({ preview, upload }: { preview: OperatorPreview; upload: Upload }): ReactNode {
  const t = useWords();
  const [, navigate] = useLocation();
  const save = useAction(saveOperatorTable);
  const { changes, faults, unused } = preview;
  if (faults.length > 0)
    return <Faults faults={faults} causeOf={({ code }) => t(`operators.fault.${code}`)} />;
  return (
    <>
      {unused.length > 0 && (
        <Notice tone="warn">{t('tables.unused', { names: t.list(unused) })}</Notice>
      )}
      {changes.length === 0 ? (
        <Notice>{t('operators.importSame')}</Notice>
      ) : (
        <Form
          submitLabel={t('tables.save', { count: changes.length })}
          change={save}
          onSubmit={() => save.mutate(upload, { onSuccess: () => navigate('/operators') })}
        >
          <Table columns={[...OPERATOR_COLUMNS, 'column.what']}>
            {changes.map((operator) => (
              <tr key={operator.name}>
                <OperatorCells operator={operator} />
                <td>
                  <Badge icon={operator.isNew ? Plus : Pencil}>
                    {t(`import.effect.${operator.isNew ? 'new' : 'changed'}`)}
                  </Badge>
                </td>
              </tr>
            ))}
          </Table>
        </Form>
      )}
    </>
  );
}

export default function OperatorImportPage(): ReactNode {
  const t = useWords();
  const withSite = useWithSite();
  return (
    <>
      <Heading title={t('operators.import')} lead={t('operators.importLead')} />
      <TableUpload<OperatorPreview>
        prompt={t('operators.drop', { fileMb: MAX_FILE_MB })}
        preview={(upload) => call(previewOperatorTable, withSite(upload))}
      >
        {(preview, upload) => <Changes {...{ preview, upload }} />}
      </TableUpload>
    </>
  );
}
