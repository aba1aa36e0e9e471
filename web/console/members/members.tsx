import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Role } from '../../../shared/api/endpoint.ts';
import {
  addMember,
  issuePasswordLink,
  listMembers,
  type Member,
  renameMember,
} from '../../../shared/members/api.ts';
import { Input, Select } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionButton, DialogButton } from '../shell/dialogs.tsx';
import { NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';
import { AccessDialog, RoleOptions } from './access-dialog.tsx';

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

function MemberRow({ member }: { member: Member }): ReactNode {
  const t = useWords();
  const { id, name, email, role } = member;
  const params = { userId: id };
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>{email}</td>
      <td>{t(`role.${role}`)}</td>
      <RowActions>
        <DialogButton
          label={t('members.changeRole')}
          dialog={(close) => <AccessDialog member={member} onClose={close} />}
        />
        <ActionButton
          label={t('operators.edit.rename')}
          subject={name}
          endpoint={renameMember}
          inputOf={(field) => ({ params, body: { name: field('name') } })}
        >
          <NameInput label={t('term.personName')} current={name} />
          <p className="muted">{t('members.renameEffect')}</p>
        </ActionButton>
        <ActionButton
          label={t('members.link')}
          subject={name}
          submitLabel={t('members.makeLink')}
          endpoint={issuePasswordLink}
          inputOf={() => ({ params })}
          after={({ link }, _, close) => <LinkDialog name={name} link={link} onClose={close} />}
        >
          <p>{t('members.linkEffect')}</p>
        </ActionButton>
        <DialogButton
          label={t('common.remove')}
          dialog={(close) => <AccessDialog member={member} remove onClose={close} />}
        />
      </RowActions>
    </tr>
  );
}

export function Members(): ReactNode {
  const t = useWords();
  return (
    <>
      <Heading title={t('members.title')} lead={t('members.lead')}>
        <AddMember />
      </Heading>
      <ListTable
        query={useApi(listMembers)}
        empty={null}
        columns={['term.personName', 'account.email', 'members.role']}
        actions
        row={(member) => <MemberRow key={member.id} member={member} />}
      />
    </>
  );
}
