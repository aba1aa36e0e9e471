import { Plus, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { exportOperatorsCsv, exportOperatorsXlsx } from '../../../shared/import/operators/api.ts';
import {
  addOperator,
  isDisabledEverywhere,
  listOperators,
  type Operator,
  updateOperator,
} from '../../../shared/operators/api.ts';
import { LANGUAGES } from '../../../shared/words/languages.ts';
import { urlOf } from '../../api/call.ts';
import { LinkButton } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import type { Input as CallInput } from '../api.ts';
import { useApi, useMay, useSite } from '../api.ts';
import { ExportLinks } from '../import/export-links.tsx';
import { ActionButton } from '../shell/dialogs.tsx';
import { type Fields, NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { LanguageOptions } from '../shell/options.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';
import { OPERATOR_COLUMNS, OperatorCells } from './cells.tsx';
import { TermsFields, termsOf } from './terms.tsx';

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

function AddOperator(): ReactNode {
  const t = useWords();
  return (
    <ActionButton
      label={t('operators.add')}
      look="primary"
      icon={Plus}
      endpoint={addOperator}
      inputOf={(field, all) => ({
        body: { name: field('name'), pin: field('pin'), ...termsOf(field, all) },
      })}
    >
      <NameInput label={t('term.personName')} />
      <PinInput />
      <TermsFields />
    </ActionButton>
  );
}

interface EditProps {
  operator: Operator;
  edit: 'rename' | 'resetPin' | 'language' | 'terms' | 'disable' | 'enable';
}

function EditOperator({ operator, edit }: EditProps): ReactNode {
  const t = useWords();
  const label = t(`operators.edit.${edit}`);
  function inputOf(field: Fields, all: FormData): CallInput<typeof updateOperator> {
    const bodies = {
      rename: { name: field('name') },
      resetPin: { pin: field('pin') },
      language: { language: LANGUAGES.find((each) => each === field('language')) ?? null },
      terms: termsOf(field, all),
      disable: { disabled: true },
      enable: { disabled: false },
    };
    return { params: { operatorId: operator.id }, body: bodies[edit] };
  }
  return (
    <ActionButton
      label={label}
      subject={operator.name}
      submitLabel={edit === 'terms' ? t('common.save') : label}
      danger={edit === 'disable'}
      endpoint={updateOperator}
      inputOf={inputOf}
    >
      {edit === 'rename' && <NameInput label={t('term.personName')} current={operator.name} />}
      {edit === 'resetPin' && <PinInput />}
      {edit === 'terms' && <TermsFields operator={operator} />}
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
    </ActionButton>
  );
}

function TableLinks(): ReactNode {
  const t = useWords();
  const input = { params: { siteId: useSite().id } };
  return (
    <>
      <ExportLinks
        urls={{ XLSX: urlOf(exportOperatorsXlsx, input), CSV: urlOf(exportOperatorsCsv, input) }}
      />
      {useMay('supervisor') && (
        <LinkButton href="/operators/import" icon={Upload}>
          {t('operators.import')}
        </LinkButton>
      )}
    </>
  );
}

export function Operators(): ReactNode {
  const t = useWords();
  const query = useApi(listOperators);

  const row = (operator: Operator): ReactNode => (
    <tr key={operator.id}>
      <OperatorCells operator={operator} />
      <RowActions>
        <EditOperator operator={operator} edit="rename" />
        <EditOperator operator={operator} edit="resetPin" />
        <EditOperator operator={operator} edit="language" />
        <EditOperator operator={operator} edit="terms" />
        {operator.disabled && <EditOperator operator={operator} edit="enable" />}
        {!isDisabledEverywhere(operator) && <EditOperator operator={operator} edit="disable" />}
      </RowActions>
    </tr>
  );
  return (
    <>
      <Heading title={t('operators.title')} lead={t('operators.lead')}>
        <TableLinks />
        <AddOperator />
      </Heading>
      <ListTable
        query={query}
        empty={<Empty title={t('operators.none')}>{t('operators.first')}</Empty>}
        columns={OPERATOR_COLUMNS}
        actions
        row={row}
      />
    </>
  );
}
