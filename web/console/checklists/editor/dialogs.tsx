import { lazy, type ReactNode, Suspense, useState } from 'react';
import type { ChecklistContent } from '../../../../shared/checklists/checklist.ts';
import type { DraftFault } from '../../../../shared/checklists/draft-faults.ts';
import { localise } from '../../../../shared/checklists/localise.ts';
import { LANGUAGE_NAMES } from '../../../../shared/words/languages.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Tick } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { faultText } from '../fault-text.ts';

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
  const t = useWords();
  const { secondLanguage } = content;
  const [inSecond, setInSecond] = useState(secondLanguage === t.language);
  return (
    <Dialog wide title={t('editor.preview')} onClose={onClose}>
      {secondLanguage && (
        <Tick
          label={t('editor.previewIn', { language: LANGUAGE_NAMES[secondLanguage] })}
          checked={inSecond}
          onChange={({ target }) => setInSecond(target.checked)}
        />
      )}
      <Suspense fallback={<output className="muted">{t('common.loading')}</output>}>
        <RoundPreview
          content={secondLanguage && inSecond ? localise(content, secondLanguage) : content}
        />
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
  const t = useWords();
  return (
    <Dialog title={t('editor.faults', { count: faults.length })} onClose={onClose}>
      <ul className="stack">
        {faults.map((fault) => (
          <li key={`${fault.id} ${fault.code} ${fault.field}`} className="row">
            <div className="stack tight grow">
              <strong>
                {fault.id ? fault.name || t('checklist.untitled') : t('term.checklist')}
              </strong>
              {faultText(t, fault)}
            </div>
            <Button
              onClick={() => {
                onClose();
                onChoose(fault.id);
              }}
            >
              {t('common.edit')}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
