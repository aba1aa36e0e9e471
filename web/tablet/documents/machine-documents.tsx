import type { ReactNode } from 'react';
import { useWords } from '../../ui/words.ts';
import { viewLibrary } from '../../view/library.ts';
import { useSelected } from '../context.ts';
import { Part } from '../equipment/part.tsx';
import { DocumentList } from './document-list.tsx';

export function MachineDocuments({ equipmentId }: { equipmentId: string }): ReactNode {
  const title = useWords()('checklist.field.documents');
  const listings = useSelected(viewLibrary).onEquipment(equipmentId);
  if (listings.length === 0) return null;
  return (
    <Part title={title}>
      <DocumentList listings={listings} />
    </Part>
  );
}
