import { type FormEvent, type ReactNode, useState } from 'react';
import { readCheck } from '../../../../shared/import/cells/read-check.ts';
import { MAX_TYPED, type Typed } from '../../../../shared/import/mapping/mapping.ts';
import { tidied } from '../../../../shared/text.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Input } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';

interface TypedDialogProps {
  /** "Rows 4–9" */
  subject: string;
  onSay(typed: Typed): void;
  onClose(): void;
}

/** Limits that can be read in two ways count, since they are asked about. */
function statesLimits(standard: string, unit: string): boolean {
  const { check, doubts } = readCheck({
    label: '',
    kind: 'reading',
    unit: unit || undefined,
    standard,
  });
  return doubts.length > 0 || (check.kind === 'reading' && check.normal !== undefined);
}

/** Asks for a unit and limits that the sheet has in no cell of the selected checks. */
export function TypedDialog({ subject, onSay, onClose }: TypedDialogProps): ReactNode {
  const t = useWords();
  const [texts, setTexts] = useState({ unit: '', limits: '' });
  const [unit, limits] = [tidied(texts.unit), tidied(texts.limits)];
  const isUnread = limits !== '' && !statesLimits(limits, unit);
  function submit(event: FormEvent): void {
    event.preventDefault();
    onSay({ ...(unit && { unit }), ...(limits && { limits }) });
    onClose();
  }
  return (
    <Dialog
      title={t('common.labelled', { label: subject, text: t('import.typed.title') })}
      onClose={onClose}
    >
      <form className="stack" onSubmit={submit}>
        <Input
          data-autofocus
          label={t('import.field.unit')}
          maxLength={MAX_TYPED.unit}
          value={texts.unit}
          onChange={({ target }) => setTexts({ ...texts, unit: target.value })}
        />
        <Input
          label={t('import.field.standard')}
          hint={t(isUnread ? 'import.typed.unread' : 'import.typed.hint')}
          aria-invalid={isUnread}
          maxLength={MAX_TYPED.limits}
          value={texts.limits}
          onChange={({ target }) => setTexts({ ...texts, limits: target.value })}
        />
        <Button type="submit" look="primary" disabled={isUnread || (!unit && !limits)}>
          {t('import.typed.apply')}
        </Button>
      </form>
    </Dialog>
  );
}
