import type { ReactNode } from 'react';
import { attachDocuments, listMachineDocuments } from '../../../shared/documents/api.ts';
import { keyOfListing } from '../../../shared/documents/library.ts';
import { RevisionText } from '../../ui/documents/reader-dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useMay } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { Failure } from '../shell/loaded.tsx';
import { AddDocuments } from './add-documents.tsx';
import { FileButton, ListingTitle } from './listing.tsx';

export function MachineDocuments({ id }: { id: string }): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const { data: listings, error } = useApi(
    listMachineDocuments,
    { query: { id } },
    { still: true },
  );
  const attach = useAction(attachDocuments);
  if (!listings) return <Failure error={error} />;
  if (listings.length === 0 && !mayAct) return null;
  return (
    <section className="stack" aria-label={t('checklist.field.documents')}>
      <h2>{t('checklist.field.documents')}</h2>
      {listings.length > 0 && (
        <div className="card">
          <ul className="stack">
            {listings.map((listing) => (
              <li key={keyOfListing(listing)} className="row">
                <div className="grow">
                  <ListingTitle listing={listing} />
                  <p className="muted small">
                    {listing.document && <RevisionText document={listing.document} />}
                    {listing.document && !listing.isOwn && ' · '}
                    {!listing.isOwn && t('documents.notOwn')}
                  </p>
                </div>
                <FileButton listing={listing} />
                {listing.isOwn && (
                  <ActionButton
                    label={t('documents.takeOff')}
                    subject={listing.title}
                    endpoint={attachDocuments}
                    inputOf={() => ({ body: { ids: [id], remove: [listing.title] } })}
                  >
                    <p>{t('documents.takeOffEffect')}</p>
                  </ActionButton>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
      <Failure error={attach.error} />
      {mayAct && (
        <AddDocuments
          present={listings.filter(({ isOwn }) => isOwn)}
          onAdd={(add) => attach.mutate({ body: { ids: [id], add } })}
        />
      )}
    </section>
  );
}
