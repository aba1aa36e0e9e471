import { type ReactNode, useState } from 'react';
import { MAX_DOCUMENT_NAME } from '../../../shared/checklists/checklist.ts';
import { MEDIA_TYPES, type PlantDocument } from '../../../shared/documents/document.ts';
import { withoutExtension } from '../../../shared/documents/names.ts';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { FILLED, type Fields, FormDialog } from '../shell/form.tsx';
import { LIMITS_IN_WORDS, useUpload } from './use-upload.ts';

interface UploadDialogProps {
  title: string;
  /** The file is that document's next revision. */
  replaces?: PlantDocument;
  /** The file is for this name, which has none yet. */
  fills?: string;
  onStored?(documents: PlantDocument[]): void;
  onClose(): void;
}

export function UploadDialog(props: UploadDialogProps): ReactNode {
  const { title, replaces, fills, onStored, onClose } = props;
  const t = useWords();
  const upload = useUpload();
  const [files, setFiles] = useState<File[]>([]);
  const isNew = !replaces && !fills;
  const only = files.length === 1 ? files[0] : undefined;

  function submit(field: Fields): void {
    const given = fills ? withoutExtension(fills) : field('title') || undefined;
    upload.mutate(
      files.map((file) => ({ file, title: given, replaces: replaces?.id })),
      {
        onSuccess({ stored, refused }) {
          if (stored.length > 0) onStored?.(stored);
          if (refused.length === 0) onClose();
        },
      },
    );
  }

  return (
    <FormDialog {...{ title, onClose }} change={upload} onSubmit={submit}>
      {replaces && !replaces.lost && <p>{t('documents.replaceHint')}</p>}
      <Input
        label={t('documents.file')}
        hint={t('documents.fileHint', LIMITS_IN_WORDS)}
        type="file"
        accept={MEDIA_TYPES.join()}
        multiple={isNew}
        required
        data-autofocus
        onChange={({ target }) => setFiles([...(target.files ?? [])])}
      />
      {isNew && only && (
        <Input
          key={only.name}
          label={t('trail.field.title')}
          name="title"
          defaultValue={withoutExtension(only.name).slice(0, MAX_DOCUMENT_NAME)}
          maxLength={MAX_DOCUMENT_NAME}
          autoComplete="off"
          {...FILLED}
        />
      )}
      {upload.sending && <output className="muted">{upload.sending}</output>}
      {!!upload.data?.stored.length && (
        <p>{t('documents.stored', { count: upload.data.stored.length })}</p>
      )}
      {upload.data?.refused.map((line) => (
        <Notice key={line} tone="alarm">
          {line}
        </Notice>
      ))}
    </FormDialog>
  );
}
