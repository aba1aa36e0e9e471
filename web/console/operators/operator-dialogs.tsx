import type { ReactNode } from 'react';
import { addOperator, type Operator, updateOperator } from '../../../shared/operators/api.ts';
import { LANGUAGES } from '../../../shared/words/languages.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { type Fields, FormDialog, LanguageOptions, NameInput } from '../shell/form.tsx';

function PinInput(): ReactNode {
  const t = useWords();
  return (
    <Input
      label={t('operators.pin')}
      hint={t('operators.pinHint')}
      name="pin"
      inputMode="numeric"
      pattern="[0-9]{4,8}"
      autoComplete="off"
      required
      data-autofocus
    />
  );
}

export function AddOperator({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const action = useAction(addOperator);
  const submit = (field: Fields): void =>
    action.mutate({ body: { name: field('name'), pin: field('pin') } }, { onSuccess: onClose });
  return (
    <FormDialog
      title={t('operators.add')}
      submitLabel={t('common.save')}
      change={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <NameInput label={t('term.personName')} />
      <PinInput />
    </FormDialog>
  );
}

export interface OperatorEdit {
  operator: Operator;
  edit: 'rename' | 'resetPin' | 'language' | 'disable' | 'enable';
}

export function EditOperator({
  operator,
  edit,
  onClose,
}: OperatorEdit & { onClose(): void }): ReactNode {
  const t = useWords();
  const action = useAction(updateOperator);
  function submit(field: Fields): void {
    const bodies = {
      rename: { name: field('name') },
      resetPin: { pin: field('pin') },
      language: { language: LANGUAGES.find((each) => each === field('language')) ?? null },
      disable: { disabled: true },
      enable: { disabled: false },
    };
    const params = { operatorId: operator.id };
    action.mutate({ params, body: bodies[edit] }, { onSuccess: onClose });
  }
  return (
    <FormDialog
      title={`${t(`operators.edit.${edit}`)} · ${operator.name}`}
      submitLabel={t(`operators.edit.${edit}`)}
      danger={edit === 'disable'}
      change={action}
      onSubmit={submit}
      onClose={onClose}
    >
      {edit === 'rename' && <NameInput label={t('term.personName')} current={operator.name} />}
      {edit === 'resetPin' && <PinInput />}
      {edit === 'language' && (
        <Select
          label={t('language.title')}
          hint={t('operators.languageHint')}
          name="language"
          defaultValue={operator.language}
          data-autofocus
        >
          <option value="">{t('operators.tabletLanguage')}</option>
          <LanguageOptions />
        </Select>
      )}
      {(edit === 'disable' || edit === 'enable') && <p>{t(`operators.effect.${edit}`)}</p>}
    </FormDialog>
  );
}
