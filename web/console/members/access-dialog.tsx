import { type ReactNode, useState } from 'react';
import { ROLES, type Role } from '../../../shared/api/endpoint.ts';
import { listApiTokens } from '../../../shared/api-tokens/api.ts';
import { changeRole, type Member } from '../../../shared/members/api.ts';
import { countOwned } from '../../../shared/repairs/api.ts';
import { Select, Tick } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useApi } from '../api.ts';
import { ActionDialog } from '../shell/dialogs.tsx';
import { FieldGroup } from '../shell/form.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { Options } from '../shell/options.tsx';

export function RoleOptions(): ReactNode {
  const t = useWords();
  return <Options of={ROLES} text={(role) => t(`role.${role}`)} />;
}

/** The field `tokens`, if they made any that still work. */
function TheirTokens({ member }: { member: Member }): ReactNode {
  const t = useWords();
  return (
    <Loaded query={useApi(listApiTokens)}>
      {(all) => {
        const theirs = all.filter(
          ({ maker, revokedAtMs }) => maker.id === member.id && !revokedAtMs,
        );
        if (theirs.length === 0) return null;
        const names = t.list(theirs.map(({ name }) => name));
        return (
          <FieldGroup legend={t('members.tokens', { names })}>
            <Tick
              type="radio"
              name="tokens"
              value="revoke"
              label={t('members.revokeTokens')}
              defaultChecked
            />
            <Tick type="radio" name="tokens" value="keep" label={t('members.keepTokens')} />
          </FieldGroup>
        );
      }}
    </Loaded>
  );
}

function TheirFindings({ member }: { member: Member }): ReactNode {
  const t = useWords();
  return (
    <Loaded query={useApi(countOwned, { params: { userId: member.id } })}>
      {({ count }) =>
        count > 0 && <Notice tone="warn">{t('members.ownsFindings', { count })}</Notice>
      }
    </Loaded>
  );
}

interface AccessProps {
  member: Member;
  /** Otherwise it asks for their new role. */
  remove?: boolean;
  onClose(): void;
}

export function AccessDialog({ member, remove, onClose }: AccessProps): ReactNode {
  const t = useWords();
  const { id: userId, name } = member;
  const [role, setRole] = useState(remove ? null : member.role);
  const label = t(remove ? 'common.remove' : 'members.changeRole');
  return (
    <ActionDialog
      title={`${label} · ${name}`}
      submitLabel={label}
      danger={remove}
      endpoint={changeRole}
      inputOf={(field) => ({
        params: { userId },
        body: { role, keepTokens: field('tokens') === 'keep' },
      })}
      onClose={onClose}
    >
      {role ? (
        <Select
          label={t('members.roleOf', { name })}
          hint={t('members.roleHint')}
          value={role}
          onChange={({ target }) => setRole(target.value as Role)}
          data-autofocus
        >
          <RoleOptions />
        </Select>
      ) : (
        <p>{t('members.removeEffect', { name })}</p>
      )}
      {remove && <TheirFindings member={member} />}
      {role !== 'admin' && <TheirTokens member={member} />}
    </ActionDialog>
  );
}
