import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ROLES, type Role } from '../../../shared/api/endpoint.ts';
import {
  addMember,
  changeRole,
  issuePasswordLink,
  listMembers,
  type Member,
} from '../../../shared/members/api.ts';
import { Button } from '../../ui/button.tsx';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi } from '../api.ts';
import { type Fields, FormDialog, NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure, Loaded } from '../shell/loaded.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { RowActions, Table } from '../shell/table.tsx';

type Open =
  | { tag: 'add' }
  | { tag: 'remove'; member: Member }
  | { tag: 'link'; name: string; link: string | null };

function RoleOptions(): ReactNode {
  const t = useWords();
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {t(`role.${role}`)}
    </option>
  ));
}

function AddMember({ onDone }: { onDone(next?: Open): void }): ReactNode {
  const t = useWords();
  const action = useAction(addMember);
  function submit(field: Fields): void {
    const body = { name: field('name'), email: field('email'), role: field('role') as Role };
    action.mutate(
      { body },
      { onSuccess: ({ link }) => onDone({ tag: 'link', name: body.name, link }) },
    );
  }
  return (
    <FormDialog
      title={t('members.add')}
      submitLabel={t('common.save')}
      change={action}
      onSubmit={submit}
      onClose={() => onDone()}
    >
      <NameInput label={t('term.personName')} />
      <Input label={t('account.email')} name="email" type="email" required />
      <Select label={t('members.role')} hint={t('members.roleHint')} name="role">
        <RoleOptions />
      </Select>
    </FormDialog>
  );
}

export function Members(): ReactNode {
  const t = useWords();

  const query = useApi(listMembers);
  const [role, passwordLink] = [useAction(changeRole), useAction(issuePasswordLink)];
  const [open, setOpen] = useState<Open>();
  const close = (): void => setOpen(undefined);

  function row(member: Member): ReactNode {
    const { id, name, email } = member;
    const params = { userId: id };
    return (
      <tr key={id}>
        <th scope="row">{name}</th>
        <td>{email}</td>
        <td>
          <select
            aria-label={t('members.roleOf', { name })}
            value={member.role}
            onChange={(event) =>
              role.mutate({ params, body: { role: event.target.value as Role } })
            }
          >
            <RoleOptions />
          </select>
        </td>
        <RowActions>
          <Button
            onClick={() =>
              passwordLink.mutate(
                { params },
                { onSuccess: ({ link }) => setOpen({ tag: 'link', name, link }) },
              )
            }
          >
            {t('members.link')}
          </Button>
          <Button onClick={() => setOpen({ tag: 'remove', member })}>{t('common.remove')}</Button>
        </RowActions>
      </tr>
    );
  }

  return (
    <>
      <Heading title={t('members.title')} lead={t('members.lead')}>
        <Button look="primary" icon={Plus} onClick={() => setOpen({ tag: 'add' })}>
          {t('members.add')}
        </Button>
      </Heading>
      {!open && <Failure error={role.error ?? passwordLink.error} />}
      <Loaded query={query}>
        {(members) => (
          <Table columns={[t('term.personName'), t('account.email'), t('members.role')]} actions>
            {members.map(row)}
          </Table>
        )}
      </Loaded>
      {open?.tag === 'add' && <AddMember onDone={setOpen} />}
      {open?.tag === 'link' && (
        <SecretDialog
          title={t('members.link')}
          lead={t(open.link ? 'members.linkLead' : 'members.known', { name: open.name })}
          secret={open.link}
          onClose={close}
        />
      )}
      {open?.tag === 'remove' && (
        <FormDialog
          title={`${t('common.remove')} · ${open.member.name}`}
          submitLabel={t('common.remove')}
          danger
          change={role}
          onSubmit={() =>
            role.mutate(
              { params: { userId: open.member.id }, body: { role: null } },
              { onSuccess: close },
            )
          }
          onClose={close}
        >
          <p>{t('members.removeEffect', { name: open.member.name })}</p>
        </FormDialog>
      )}
    </>
  );
}
