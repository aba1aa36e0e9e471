import { Plus, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listDocuments } from '../../../shared/documents/api.ts';
import type { Listing } from '../../../shared/documents/library.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { DialogButton } from '../shell/dialogs.tsx';
import { UploadDialog } from './upload-dialog.tsx';
import './listing.css';

interface AddDocumentsProps {
  /** These are not offered. */
  present: Listing[];
  onAdd(titles: string[]): void;
}

/** Picks one of the site's documents, or uploads new ones. */
export function AddDocuments({ present, onAdd }: AddDocumentsProps): ReactNode {
  const t = useWords();
  const { data: documents = [] } = useApi(listDocuments, undefined, { still: true });
  const [picked, setPicked] = useState('');
  const offered = documents.filter(
    ({ id }) => !present.some(({ document }) => document?.id === id),
  );
  return (
    <div className="row bottom add-documents">
      {offered.length > 0 && (
        <Select
          label={t('documents.pick')}
          value={picked}
          onChange={({ target }) => setPicked(target.value)}
        >
          <option value="" />
          {offered.map(({ id, title }) => (
            <option key={id} value={title}>
              {title}
            </option>
          ))}
        </Select>
      )}
      {offered.some(({ title }) => title === picked) && (
        <Button icon={Plus} onClick={() => onAdd([picked])}>
          {t('documents.attach')}
        </Button>
      )}
      <DialogButton
        label={t('documents.upload')}
        icon={Upload}
        dialog={(close) => (
          <UploadDialog
            title={t('documents.upload')}
            onStored={(stored) => onAdd(stored.map(({ title }) => title))}
            onClose={close}
          />
        )}
      />
    </div>
  );
}
