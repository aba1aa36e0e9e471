import { Plus, UserCheck, UserX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { listOperators, type Operator } from '../../../shared/operators/api.ts';
import { LANGUAGE_NAMES } from '../../../shared/words/languages.ts';
import { Button } from '../../ui/button.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi, useMay } from '../api.ts';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { RowActions, Table } from '../shell/table.tsx';
import { AddOperator, EditOperator, type OperatorEdit } from './operator-dialogs.tsx';

function editsOf({ disabled }: Operator): OperatorEdit['edit'][] {
  return ['rename', 'resetPin', 'language', disabled ? 'enable' : 'disable'];
}

export function Operators(): ReactNode {
  const t = useWords();
  const mayAct = useMay('supervisor');
  const query = useApi(listOperators);
  const [open, setOpen] = useState<OperatorEdit | 'add'>();
  const close = (): void => setOpen(undefined);

  const row = (operator: Operator): ReactNode => (
    <tr key={operator.id}>
      <th scope="row">{operator.name}</th>
      <td>
        <Badge icon={operator.disabled ? UserX : UserCheck}>
          {t(operator.disabled ? 'operators.disabled' : 'operators.active')}
        </Badge>
      </td>
      <td lang={operator.language}>{operator.language && LANGUAGE_NAMES[operator.language]}</td>
      <RowActions>
        {editsOf(operator).map((edit) => (
          <Button key={edit} onClick={() => setOpen({ operator, edit })}>
            {t(`operators.edit.${edit}`)}
          </Button>
        ))}
      </RowActions>
    </tr>
  );
  return (
    <>
      <Heading title={t('operators.title')} lead={t('operators.lead')}>
        {mayAct && (
          <Button look="primary" icon={Plus} onClick={() => setOpen('add')}>
            {t('operators.add')}
          </Button>
        )}
      </Heading>
      <Loaded query={query}>
        {(operators) =>
          operators.length === 0 ? (
            <Empty title={t('operators.none')}>{t('operators.first')}</Empty>
          ) : (
            <Table columns={[t('term.personName'), t('term.state'), t('language.title')]} actions>
              {operators.map(row)}
            </Table>
          )
        }
      </Loaded>
      {open === 'add' && <AddOperator onClose={close} />}
      {open && open !== 'add' && <EditOperator {...open} onClose={close} />}
    </>
  );
}
