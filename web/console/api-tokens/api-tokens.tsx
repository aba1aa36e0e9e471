import { Ban, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type ApiToken,
  createApiToken,
  listApiTokens,
  revokeApiToken,
  SCOPES,
  type Scope,
} from '../../../shared/api-tokens/api.ts';
import { listMembers } from '../../../shared/members/api.ts';
import { Select } from '../../ui/field.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useApi, useSite } from '../api.ts';
import { ActionButton } from '../shell/dialogs.tsx';
import { NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Options } from '../shell/options.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { ListTable, RowActions } from '../shell/table.tsx';

function NewToken(): ReactNode {
  const t = useWords();
  return (
    <ActionButton
      label={t('tokens.add')}
      look="primary"
      icon={Plus}
      endpoint={createApiToken}
      inputOf={(field) => ({ body: { name: field('name'), scope: field('scope') as Scope } })}
      after={({ token }, _, close) => (
        <SecretDialog
          title={t('tokens.token')}
          lead={t('tokens.copy')}
          secret={token}
          onClose={close}
        />
      )}
    >
      <NameInput label={t('term.name')} />
      <Select label={t('tokens.scopeLabel')} name="scope">
        <Options of={SCOPES} text={(scope) => t(`tokens.scope.${scope}`)} />
      </Select>
    </ActionButton>
  );
}

export function ApiTokens(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const query = useApi(listApiTokens);
  const members = useApi(listMembers).data;

  function makerText({ maker }: ApiToken): string {
    const admin = members?.find(({ id, role }) => id === maker.id && role === 'admin');
    return members && !admin ? t('tokens.formerAdmin', maker) : (admin ?? maker).name;
  }

  const row = (token: ApiToken): ReactNode => (
    <tr key={token.id}>
      <th scope="row">{token.name}</th>
      <td>{t(`tokens.scope.${token.scope}`)}</td>
      <td>
        {dateTime(token.createdAtMs)}
        <div className="muted small">{makerText(token)}</div>
      </td>
      <RowActions>
        {token.revokedAtMs === null ? (
          <ActionButton
            label={t('tokens.revoke')}
            subject={token.name}
            danger
            endpoint={revokeApiToken}
            inputOf={() => ({ params: { tokenId: token.id } })}
          >
            <p>{t('tokens.revokeEffect')}</p>
          </ActionButton>
        ) : (
          <Badge icon={Ban}>{t('tokens.revoked')}</Badge>
        )}
      </RowActions>
    </tr>
  );
  return (
    <>
      <Heading title={t('tokens.title')} lead={t('tokens.lead', { id: useSite().id })}>
        <a href="/api-reference.html">{t('tokens.reference')}</a>
        <NewToken />
      </Heading>
      <ListTable
        query={query}
        empty={<Empty title={t('tokens.none')}>{t('tokens.first')}</Empty>}
        columns={['term.name', 'tokens.scopeLabel', 'tokens.made']}
        actions
        row={row}
      />
    </>
  );
}
