import type { ComponentType, ReactNode } from 'react';
import type { Check } from '../../../../shared/checklists/checklist.ts';
import type { CheckKind } from '../../../../shared/checks/kinds.ts';
import { KIND_NAMES } from '../../../../shared/checks/kinds.ts';
import { Select } from '../../../ui/field.tsx';
import { useWords } from '../../../ui/words.ts';
import { Options } from '../../shell/options.tsx';
import { CONTROLS } from '../controls.ts';
import { type FieldsProps, shared, TextField } from './fields.tsx';

export function CheckFields({
  onKind,
  ...props
}: FieldsProps<Check> & { onKind(kind: CheckKind): void }): ReactNode {
  const t = useWords();
  const kind = shared(props.items.map((check) => check.kind)).value;
  // The compiler cannot see that all the items are of this kind.
  const Fields = kind && (CONTROLS[kind].Fields as ComponentType<FieldsProps<Check>> | null);
  return (
    <>
      <TextField name="label" {...props} />
      <Select
        label={t('checklist.field.kind')}
        hint={kind && t(`editor.kindHint.${kind}`)}
        value={kind ?? ''}
        onChange={(event) => onKind(event.target.value as CheckKind)}
      >
        {!kind && <option value="">{t('editor.differs')}</option>}
        <Options of={KIND_NAMES} text={(each) => t(`checklist.kind.${each}`)} />
      </Select>
      {Fields && <Fields key={kind} {...props} />}
      <TextField name="part" hint={t('editor.partHint')} {...props} />
      <TextField name="location" {...props} />
    </>
  );
}
