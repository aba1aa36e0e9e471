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
import { ActionButton } from '../shell/dialogs.tsx';
import { NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Failure } from '../shell/loaded.tsx';
import { Options } from '../shell/options.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';

function RoleOptions(): ReactNode {
  const t = useWords();
  return <Options of={ROLES} text={(role) => t(`role.${role}`)} />;
}

/** A person's link for setting a password. Null if they already have an account. */
interface Issued {
  name: string;
  link: string | null;
}

function LinkDialog({ name, link, onClose }: Issued & { onClose(): void }): ReactNode {
  const t = useWords();
  const lead = t(link ? 'members.linkLead' : 'members.known', { name });
  return <SecretDialog title={t('members.link')} lead={lead} secret={link} onClose={onClose} />;
}

function AddMember(): ReactNode {
  const t = useWords();
  return (
    <ActionButton
      label={t('members.add')}
      look="primary"
      icon={Plus}
      endpoint={addMember}
      inputOf={(field) => ({
        body: { name: field('name'), email: field('email'), role: field('role') as Role },
      })}
      after={({ link }, { body }, close) => (
        <LinkDialog name={body?.name ?? ''} link={link} onClose={close} />
      )}
    >
      <NameInput label={t('term.personName')} />
      <Input label={t('account.email')} name="email" type="email" required />
      <Select label={t('members.role')} hint={t('members.roleHint')} name="role">
        <RoleOptions />
      </Select>
    </ActionButton>
  );
}

export function Members(): ReactNode {
  const t = useWords();

  const query = useApi(listMembers);
  const role = useAction(changeRole);
  const passwordLink = useAction(issuePasswordLink);
  const [issued, setIssued] = useState<Issued>();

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
                { onSuccess: ({ link }) => setIssued({ name, link }) },
              )
            }
          >
            {t('members.link')}
          </Button>
          <ActionButton
            label={t('common.remove')}
            subject={name}
            danger
            endpoint={changeRole}
            inputOf={() => ({ params, body: { role: null } })}
          >
            <p>{t('members.removeEffect', { name })}</p>
          </ActionButton>
        </RowActions>
      </tr>
    );
  }

  return (
    <>
      <Heading title={t('members.title')} lead={t('members.lead')}>
        <AddMember />
      </Heading>
      <Failure error={role.error ?? passwordLink.error} />
      <ListTable
        query={query}
        empty={null}
        columns={['term.personName', 'account.email', 'members.role']}
        actions
        row={row}
      />
      {issued && <LinkDialog {...issued} onClose={() => setIssued(undefined)} />}
    </>
  );
}
