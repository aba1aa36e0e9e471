import type { ReactNode } from 'react';
import { MAX_DOCUMENT_NAME } from '../../../shared/checklists/checklist.ts';
import { changeDocument } from '../../../shared/documents/api.ts';
import type { PlantDocument } from '../../../shared/documents/document.ts';
import { matchKey } from '../../../shared/equipment/equipment.ts';
import { typesOf } from '../../../shared/register/tree.ts';
import { Input, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useTree } from '../register/use-tree.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import { FILLED, FieldGroup } from '../shell/form.tsx';

interface EditDialogProps {
  document: PlantDocument;
  onClose(): void;
}

export function EditDialog({ document, onClose }: EditDialogProps): ReactNode {
  const t = useWords();
  const { id: documentId, title, types, keepFirst } = document;
  const others = typesOf(useTree().nodes).filter(
    (type) => !types.map(matchKey).includes(matchKey(type)),
  );
  return (
    <ActionDialog
      title={`${t('common.edit')} · ${title}`}
      endpoint={changeDocument}
      inputOf={(field, all) => ({
        params: { documentId },
        body: {
          title: field('title'),
          types: all.getAll('type').map(String),
          keepFirst: all.has('keepFirst'),
        },
      })}
      onClose={onClose}
    >
      <Input
        label={t('trail.field.title')}
        name="title"
        defaultValue={title}
        maxLength={MAX_DOCUMENT_NAME}
        autoComplete="off"
        data-autofocus
        {...FILLED}
      />
      {types.length + others.length > 0 && (
        <FieldGroup legend={t('documents.onTypes')}>
          <div className="row">
            {[...types, ...others].map((type) => (
              <Tick
                key={type}
                label={type}
                name="type"
                value={type}
                defaultChecked={types.includes(type)}
              />
            ))}
          </div>
        </FieldGroup>
      )}
      <Tick label={t('trail.field.keepFirst')} name="keepFirst" defaultChecked={keepFirst} />
    </ActionDialog>
  );
}
