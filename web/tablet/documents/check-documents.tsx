import { FileText } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Place } from '../../../shared/checklists/places.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { viewLibrary } from '../../view/library.ts';
import { useSelected } from '../context.ts';
import { useTabletAnswers } from '../rounds/round-context.ts';
import { DocumentList, OpenDocument } from './document-list.tsx';

export interface CheckDocumentsProps {
  place: Place;
  /** As one button, for the dock. A single document then opens at the first tap. */
  folded?: boolean;
}

export default function CheckDocuments({ place, folded }: CheckDocumentsProps): ReactNode {
  const t = useWords();
  const checklistId = useTabletAnswers().ref.checklistId;
  const library = useSelected(viewLibrary);
  const listings = useMemo(
    () => library.onCheck({ ...place, checklistId, checkId: place.check.id }),
    [library, place, checklistId],
  );
  const [isOpen, setOpen] = useState(false);
  const [first, second] = listings;
  if (!first) return null;
  if (!folded) return <DocumentList listings={listings} />;

  const title = t('checklist.field.documents');
  const onClose = (): void => setOpen(false);
  return (
    <>
      <Button icon={FileText} aria-label={title} onClick={() => setOpen(true)} />
      {isOpen && !second && <OpenDocument listing={first} onClose={onClose} />}
      {isOpen && second && (
        <Dialog title={title} onClose={onClose}>
          <DocumentList listings={listings} />
        </Dialog>
      )}
    </>
  );
}
