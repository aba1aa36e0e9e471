import { type ReactNode, useState } from 'react';
import type { Advice } from '../../../../shared/checklists/checklist.ts';
import { GRADES, type Grade } from '../../../../shared/checks/rules.ts';
import { Select } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { Options } from '../../shell/options.tsx';
import { type FieldsProps, shared, TextField } from './fields.tsx';

export function SeverityField({ items, change }: FieldsProps<{ severity?: Grade }>): ReactNode {
  const t = useWords();
  const { value } = shared(items.map(({ severity }) => severity ?? 'medium'));
  return (
    <Select
      label={t('checklist.field.severity')}
      hint={t('editor.severityHint')}
      value={value ?? ''}
      onChange={({ target }) => {
        const severity = GRADES.find((each) => each === target.value && each !== 'medium');
        change(() => ({ severity }));
      }}
    >
      {!value && <option value="">{t('editor.differs')}</option>}
      <Options of={GRADES} text={(each) => t(`severity.level.${each}`)} />
    </Select>
  );
}

/** For checks, sections or the checklist. It is folded away until one of them has any. */
export function AdviceFields(props: FieldsProps<Advice>): ReactNode {
  const t = useWords();
  const [isOpen, setOpen] = useState(
    props.items.some((item) => item.criticalInstruction ?? item.callNumber),
  );
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t('editor.whenCritical')}</summary>
      {isOpen && (
        <div className="stack">
          <p className="muted small">{t('editor.whenCriticalHint')}</p>
          <TextField name="criticalInstruction" {...props} />
          <TextField name="callNumber" {...props} />
        </div>
      )}
    </details>
  );
}
