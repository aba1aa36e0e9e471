import { Pin, Upload } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import {
  type DocumentUse,
  listDocumentUses,
  removeDocument,
} from '../../../shared/documents/api.ts';
import { keyOfListing } from '../../../shared/documents/library.ts';
import { DOCUMENT_LIMITS } from '../../../shared/documents/limits.ts';
import { entryLabel } from '../../../shared/register/faults.ts';
import { bytesText } from '../../../shared/storage/troubles.ts';
import type { Language } from '../../../shared/words/languages.ts';
import { RevisionText } from '../../ui/documents/reader-dialog.tsx';
import { Badge, Empty, Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionButton, DialogButton } from '../shell/dialogs.tsx';
import { Heading } from '../shell/heading.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';
import { EditDialog } from './edit-dialog.tsx';
import { FileButton, ListingTitle } from './listing.tsx';
import { UploadDialog } from './upload-dialog.tsx';

const LINKS_SHOWN = 6;

function sizeText(bytes: number, language: Language): string {
  if (bytes >= 1e6) return bytesText(bytes, language);
  return Math.ceil(bytes / 1000).toLocaleString(language, { style: 'unit', unit: 'kilobyte' });
}

function Uses({ document, machines, checklists }: DocumentUse): ReactNode {
  const t = useWords();
  const links = [
    ...machines.map((each) => ({ href: `/equipment/${each.id}`, text: entryLabel(each) })),
    ...checklists.map(({ id, title }) => ({ href: `/checklists/${id}`, text: title })),
  ];
  const parts = [
    ...(document?.types ?? []).map((type) => t('documents.everyOfType', { type })),
    ...links.slice(0, LINKS_SHOWN).map(({ href, text }) => (
      <Link key={href} href={href}>
        {text}
      </Link>
    )),
    ...(links.length > LINKS_SHOWN ? [`+${links.length - LINKS_SHOWN}`] : []),
  ];
  if (parts.length === 0) return <span className="muted">{t('documents.onNothing')}</span>;
  return parts.map((part, index) => (
    <Fragment key={index}>
      {index > 0 && ' · '}
      {part}
    </Fragment>
  ));
}

function DocumentRow(use: DocumentUse): ReactNode {
  const t = useWords();
  const { document, checklists } = use;
  return (
    <tr>
      <td>
        <ListingTitle listing={use} />{' '}
        {document?.keepFirst && <Badge icon={Pin}>{t('trail.field.keepFirst')}</Badge>}
        {document && (
          <p className="muted small">
            {document.file.name} · <RevisionText document={document} />
          </p>
        )}
      </td>
      <td>
        <Uses {...use} />
      </td>
      <td>{document && sizeText(document.file.bytes, t.language)}</td>
      <RowActions>
        <FileButton listing={use} />
        {document && (
          <>
            <DialogButton
              label={t('common.edit')}
              dialog={(close) => <EditDialog document={document} onClose={close} />}
            />
            <ActionButton
              label={t('common.remove')}
              subject={document.title}
              danger
              endpoint={removeDocument}
              inputOf={() => ({ params: { documentId: document.id } })}
            >
              <p>{t('documents.removeHint')}</p>
              {checklists.length > 0 && (
                <p>
                  {t('documents.stillNamed', {
                    titles: t.list(checklists.map(({ title }) => title)),
                  })}
                </p>
              )}
            </ActionButton>
          </>
        )}
      </RowActions>
    </tr>
  );
}

export default function DocumentsPage(): ReactNode {
  const t = useWords();
  const query = useApi(listDocumentUses, undefined, { still: true });
  const total = (query.data ?? []).reduce(
    (sum, { document }) => sum + (document?.file.bytes ?? 0),
    0,
  );
  const { siteBytes, tabletBytes } = DOCUMENT_LIMITS;
  const [used = '', site = '', tablet = ''] = [total, siteBytes, tabletBytes].map((bytes) =>
    sizeText(bytes, t.language),
  );
  return (
    <>
      <Heading
        title={t('checklist.field.documents')}
        lead={t('documents.lead', { used, site, tablet })}
      >
        <DialogButton
          label={t('documents.upload')}
          look="primary"
          icon={Upload}
          dialog={(close) => <UploadDialog title={t('documents.upload')} onClose={close} />}
        />
      </Heading>
      {total > tabletBytes && <Notice tone="warn">{t('documents.overTablet')}</Notice>}
      <ListTable
        query={query}
        columns={['trail.field.title', 'documents.on', 'storage.size']}
        actions
        empty={<Empty title={t('documents.none')}>{t('documents.noneHint')}</Empty>}
        row={(use) => <DocumentRow key={keyOfListing(use)} {...use} />}
      />
    </>
  );
}
