import { type ReactNode, useEffect, useState } from 'react';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import type { Listing } from '../../../shared/documents/library.ts';
import { documentStore, type Held } from '../../store/documents.ts';
import { updateLocal } from '../../store/store.ts';
import { WORK_OFFLINE } from '../../sync/work-offline.ts';
import { Reader } from '../../ui/documents/reader.tsx';
import { ReaderDialog } from '../../ui/documents/reader-dialog.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import {
  MAX_OPENED,
  OPENED_DOCUMENTS,
  planDocuments,
  roomForDocuments,
} from '../../view/document-plan.ts';
import { useMirror, useRuntime } from '../context.ts';
import { useHeld } from './use-held.ts';

/** Why a document is not here, and what will bring it. */
function Missing({ document, held }: { document: PlantDocument; held: Held }): ReactNode {
  const t = useWords();
  const mirror = useMirror();
  const [roomBytes, setRoomBytes] = useState(Infinity);
  useEffect(() => void roomForDocuments(mirror, held).then(setRoomBytes), [mirror, held]);
  if (document.lost) return <Notice tone="warn">{t('documents.noFile')}</Notice>;
  const { sha256, bytes } = document.file;
  const fits = planDocuments(mirror, held, roomBytes).some(({ id }) => id === document.id);
  const why = !fits ? 'noRoom' : mirror.local(WORK_OFFLINE) ? 'held' : 'next';
  return (
    <Notice tone="warn">
      <p>
        <strong>{t('documents.notHere')}</strong>
      </p>
      <p>{t(`documents.missing.${why}`)}</p>
      {fits && <progress aria-label={document.title} max={bytes} value={held.get(sha256) ?? 0} />}
    </Notice>
  );
}

function Stored({ document }: { document: PlantDocument }): ReactNode {
  const { store, sync } = useRuntime();
  const held = useHeld();
  const [bytes, setBytes] = useState<Uint8Array<ArrayBuffer> | 'unread'>();
  // Its parent keys it by the hash, so this is the same file for as long as it is shown.
  const [{ id, file }] = useState(document);
  const isHere = held?.get(file.sha256) === file.bytes;

  useEffect(() => {
    if (isHere)
      documentStore.read(file).then(
        (read) => setBytes(read ?? 'unread'),
        () => setBytes('unread'),
      );
  }, [file, isHere]);

  // Only once it has been read, since on a full disk this write would delete it.
  const isSettled = bytes !== undefined || (held !== undefined && !isHere);
  useEffect(() => {
    const first = (ids: string[] = []): string[] => [...new Set([id, ...ids])].slice(0, MAX_OPENED);
    if (isSettled) updateLocal(store, OPENED_DOCUMENTS, first).then(sync.soon, () => {});
  }, [store, sync, id, isSettled]);

  if (bytes instanceof Uint8Array) return <Reader document={document} bytes={bytes} />;
  return held && (!isHere || bytes === 'unread') && <Missing document={document} held={held} />;
}

/** It follows the replica, so a revision that is replaced while it is being read goes from the screen. */
export default function OpenDocument(props: { listing: Listing; onClose(): void }): ReactNode {
  const t = useWords();
  const { document } = props.listing;
  return (
    <ReaderDialog {...props}>
      {document ? (
        <Stored key={document.file.sha256} document={document} />
      ) : (
        <Notice tone="warn">{t('documents.noFile')}</Notice>
      )}
    </ReaderDialog>
  );
}
