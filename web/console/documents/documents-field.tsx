import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Check, MAX_DOCUMENTS } from '../../../shared/checklists/checklist.ts';
import { listDocuments } from '../../../shared/documents/api.ts';
import { type Listing, listingOf } from '../../../shared/documents/library.ts';
import { distinctNames, finderOf } from '../../../shared/documents/names.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import type { FieldsProps } from '../checklists/editor/fields.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { AddDocuments } from './add-documents.tsx';
import { FileButton, ListingTitle } from './listing.tsx';

type Naming = Pick<Check, 'documents'>;

/** The documents of the sections or checks that are chosen in the editor. */
export function DocumentsField({ items, change }: FieldsProps<Naming>): ReactNode {
  const t = useWords();
  const query = useApi(listDocuments, undefined, { still: true });
  const find = finderOf(query.data ?? []);
  const rows = [...new Set(items.flatMap(({ documents = [] }) => documents))].map((name) => {
    const document = find(name);
    const listing: Listing = document ? listingOf(document) : { title: name };
    return { name, listing, isShared: items.every(({ documents }) => documents?.includes(name)) };
  });

  function edit(next: (names: string[]) => string[]): void {
    change(({ documents = [] }) => {
      const names = next(documents);
      return { documents: names.length > 0 ? names : undefined };
    });
  }

  return (
    <fieldset className="field-group stack">
      <legend>{t('checklist.field.documents')}</legend>
      <Loaded query={query}>
        {() =>
          rows.map(({ name, listing, isShared }) => (
            <div key={name} className="row">
              <div className="grow">
                <ListingTitle listing={listing} />
                {!isShared && <p className="muted small">{t('editor.differs')}</p>}
              </div>
              {!listing.document && <FileButton listing={listing} />}
              <Button
                look="quiet"
                icon={X}
                aria-label={t('documents.takeOffNamed', { title: listing.title })}
                onClick={() => edit((names) => names.filter((each) => each !== name))}
              />
            </div>
          ))
        }
      </Loaded>
      {rows.length < MAX_DOCUMENTS && (
        <AddDocuments
          present={rows.filter(({ isShared }) => isShared).map(({ listing }) => listing)}
          onAdd={(titles) =>
            edit((names) => distinctNames([...names, ...titles]).slice(0, MAX_DOCUMENTS))
          }
        />
      )}
    </fieldset>
  );
}
