import { NotebookPen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { useWords } from '../../ui/words.ts';
import { useMirror } from '../context.ts';
import { Entries } from './entries.tsx';
import { EntryForm } from './entry-form.tsx';
import { viewLogbook } from './view.ts';

function WriteDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const [savedId, setSavedId] = useState<string>();
  const saved = viewLogbook(useMirror()).find(({ id }) => id === savedId);
  return (
    <Dialog title={t('logbook.title')} onClose={onClose}>
      {saved ? <Entries entries={[saved]} /> : <EntryForm onSaved={setSavedId} />}
    </Dialog>
  );
}

/** Writes an entry without leaving a round. */
export default function WriteButton({ onDone }: { onDone(): void }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={NotebookPen} onClick={() => setOpen(true)}>
        {useWords()('logbook.title')}
      </Button>
      {open && <WriteDialog onClose={onDone} />}
    </>
  );
}
