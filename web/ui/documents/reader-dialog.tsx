import type { ReactNode } from 'react';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import type { Listing } from '../../../shared/documents/library.ts';
import { Dialog } from '../dialog.tsx';
import { useTimeText } from '../time.ts';
import { useWords } from '../words.ts';
import './documents.css';

/** "Revision 2 · 3 Mar, 14:10" */
export function RevisionText({ document }: { document: PlantDocument }): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const { revision, revisedAtMs } = document;
  return `${t('documents.revision', { revision })} · ${dateTime(revisedAtMs)}`;
}

interface ReaderDialogProps {
  listing: Listing;
  onClose(): void;
  children: ReactNode;
}

/** It lies over the screen that opened it, which so keeps its place and all that is typed. */
export function ReaderDialog({ listing, onClose, children }: ReaderDialogProps): ReactNode {
  const { title, document } = listing;
  return (
    <Dialog className="reader" title={title} onClose={onClose}>
      {document && (
        <p className="muted reader-revision">
          <RevisionText document={document} />
        </p>
      )}
      {children}
    </Dialog>
  );
}
