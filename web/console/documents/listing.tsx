import { useQuery } from '@tanstack/react-query';
import { Download, FileClock, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { getDocumentFile } from '../../../shared/documents/api.ts';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import type { Listing } from '../../../shared/documents/library.ts';
import { MINUTE_MS } from '../../../shared/time.ts';
import { call, urlOf } from '../../api/call.ts';
import { Reader } from '../../ui/documents/reader.tsx';
import { ReaderDialog } from '../../ui/documents/reader-dialog.tsx';
import { Badge } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useSite } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { UploadDialog } from './upload-dialog.tsx';
import './listing.css';

/** As an operator sees it. */
function Preview({ document }: { document: PlantDocument }): ReactNode {
  const t = useWords();
  const params = { siteId: useSite().id, documentId: document.id };
  const query = useQuery({
    queryKey: ['document', document.file.sha256],
    async queryFn() {
      const response = await call(getDocumentFile, { params, timeoutMs: MINUTE_MS });
      return new Uint8Array(await response.arrayBuffer());
    },
    staleTime: Infinity,
    gcTime: 0,
  });
  return (
    <>
      <a className="row small" href={urlOf(getDocumentFile, { params })} download>
        <Download aria-hidden />
        {t('documents.download')}
      </a>
      <Loaded query={query}>{(bytes) => <Reader {...{ document, bytes }} />}</Loaded>
    </>
  );
}

/** A title that opens its document, or says that it has no file yet. */
export function ListingTitle({ listing }: { listing: Listing }): ReactNode {
  const t = useWords();
  const { title, document } = listing;
  const [isOpen, setOpen] = useState(false);
  if (!document || document.lost)
    return (
      <span className="document-title">
        {title}{' '}
        <Badge tone="warn" icon={FileClock}>
          {t('documents.waiting')}
        </Badge>
      </span>
    );
  return (
    <>
      <button type="button" className="document-title" onClick={() => setOpen(true)}>
        {title}
      </button>
      {isOpen && (
        <ReaderDialog listing={listing} onClose={() => setOpen(false)}>
          <Preview key={document.file.sha256} document={document} />
        </ReaderDialog>
      )}
    </>
  );
}

/** Gives a waiting name its file, or a document its next revision. */
export function FileButton({ listing: { title, document } }: { listing: Listing }): ReactNode {
  const t = useWords();
  const label = t(document && !document.lost ? 'documents.replace' : 'documents.addFile');
  return (
    <DialogButton
      label={label}
      icon={Upload}
      dialog={(close) => (
        <UploadDialog
          title={`${label} · ${title}`}
          replaces={document}
          fills={document ? undefined : title}
          onClose={close}
        />
      )}
    />
  );
}
