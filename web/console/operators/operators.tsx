import { Hourglass, KeyRound, Plus, UserCheck, UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  addOperator,
  isDisabledEverywhere,
  listOperators,
  type Operator,
  updateOperator,
} from '../../../shared/operators/api.ts';
import { hasEnded } from '../../../shared/operators/end-date.ts';
import { dateText } from '../../../shared/time.ts';
import { LANGUAGE_NAMES, LANGUAGES } from '../../../shared/words/languages.ts';
import { Input, Select } from '../../ui/field.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useNow } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import type { Input as CallInput } from '../api.ts';
import { useApi, useSite } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { type Fields, NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { LanguageOptions } from '../shell/options.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';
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

function State({ disabled, onlyOn, endDate }: Operator): ReactNode {
  const t = useWords();
  const ended = hasEnded({ endDate }, useNow(), useSite().timeZone);
  if (onlyOn) {
    return (
      <>
        <Badge tone="warn" icon={Hourglass}>
          {t('operators.returned')}
        </Badge>
        <div className="muted small">{t('operators.returnedHint')}</div>
      </>
    );
  }
  if (endDate && !disabled) {
    const date = dateText(endDate, t.language);
    return (
      <Badge icon={ended ? UserX : UserCheck}>
        {t(ended ? 'operators.ended' : 'operators.until', { date })}
      </Badge>
    );
  }
  return (
    <Badge icon={disabled ? UserX : UserCheck}>
      {t(disabled ? 'operators.disabled' : 'operators.active')}
    </Badge>
  );
}

export function Operators(): ReactNode {
  const t = useWords();
  const query = useApi(listOperators);

  const row = (operator: Operator): ReactNode => (
    <tr key={operator.id}>
      <th scope="row">{operator.name}</th>
      <td>
        <State {...operator} />{' '}
        {operator.lacksPin && !isDisabledEverywhere(operator) && (
          <Badge tone="warn" icon={KeyRound}>
            {t('operators.lacksPin')}
          </Badge>
        )}
      </td>
      <td>{t.list(operator.crews ?? [])}</td>
      <td lang={operator.language}>{operator.language && LANGUAGE_NAMES[operator.language]}</td>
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
        <AddOperator />
      </Heading>
      <ListTable
        query={query}
        empty={<Empty title={t('operators.none')}>{t('operators.first')}</Empty>}
        columns={['term.personName', 'term.state', 'trail.field.crews', 'language.title']}
        actions
        row={row}
      />
    </>
  );
}
