import { lazy, type ReactNode, Suspense } from 'react';
import type { ChecklistContent } from '../../../../shared/checklists/checklist.ts';
import type { DraftFault } from '../../../../shared/checklists/draft-faults.ts';
import { Button } from '../../../ui/button.tsx';
import { useCommonStrings } from '../../../ui/common-strings.ts';
import { Dialog } from '../../../ui/dialog.tsx';
import { useFaultText } from '../fault-text.ts';
import { useWords } from '../words.ts';
import { useStrings } from './strings.ts';

const RoundPreview = lazy(async () => ({
  default: (await import('../../../tablet/rounds/preview.tsx')).RoundPreview,
}));

export function PreviewDialog({
  content,
  onClose,
}: {
  content: ChecklistContent;
  onClose(): void;
}): ReactNode {
  const t = useStrings();
  const common = useCommonStrings();
  return (
    <Dialog wide title={t('preview')} onClose={onClose}>
      <Suspense fallback={<output className="muted">{common('loading')}</output>}>
        <RoundPreview content={content} />
      </Suspense>
    </Dialog>
  );
}

export function FaultsDialog({
  faults,
  onChoose,
  onClose,
}: {
  faults: DraftFault[];
  onChoose(id: string): void;
  onClose(): void;
}): ReactNode {
  const t = useStrings();
  const words = useWords();
  const common = useCommonStrings();
  const faultText = useFaultText();
  return (
    <Dialog title={t('faults', { count: faults.length })} onClose={onClose}>
      <ul className="stack">
        {faults.map((fault) => (
          <li key={`${fault.id} ${fault.code} ${fault.field}`} className="row">
            <div className="stack tight grow">
              <strong>{fault.id ? fault.name || words('untitled') : words('checklist')}</strong>
              {faultText(fault)}
            </div>
            <Button
              onClick={() => {
                onClose();
                onChoose(fault.id);
              }}
            >
              {common('edit')}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
