import { PencilLine } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Section } from '../../../shared/checklists/checklist.ts';
import { Button } from '../../ui/button.tsx';
import { useWords } from '../../ui/words.ts';
import { useController } from './round-context.ts';

/** Shows the start of a section's unsaved comment, and opens it. */
export default function UnsavedComment(props: { section: Section; typed: string }): ReactNode {
  const { section, typed } = props;
  const t = useWords();
  const { dialog } = useController();
  return (
    <div className="row">
      <Button
        icon={PencilLine}
        className="unsaved-item"
        onClick={() => dialog.set({ tag: 'section', section })}
      >
        <span className="stack tight">
          {t('unsaved.notYet')} <span className="muted">{typed}</span>
        </span>
      </Button>
    </div>
  );
}
