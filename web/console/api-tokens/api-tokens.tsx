import { Ban, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import {
  type ApiToken,
  createApiToken,
  listApiTokens,
  revokeApiToken,
  SCOPES,
  type Scope,
} from '../../../shared/api-tokens/api.ts';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/field.tsx';
import { Badge, Empty } from '../../ui/notice.tsx';
import { useTimeText } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi, useSite } from '../api.ts';
import { type Fields, FormDialog, NameInput } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { Loaded } from '../shell/loaded.tsx';
import { SecretDialog } from '../shell/secret.tsx';
import { RowActions, Table } from '../shell/table.tsx';

function NewToken({ onClose }: { onClose(): void }): ReactNode {
  const t = useWords();
  const action = useAction(createApiToken);
  if (action.data)
    return (
      <SecretDialog
        title={t('tokens.token')}
        lead={t('tokens.copy')}
        secret={action.data.token}
        onClose={onClose}
      />
    );
  const submit = (field: Fields): void =>
    action.mutate({ body: { name: field('name'), scope: field('scope') as Scope } });
  return (
    <FormDialog
      title={t('tokens.add')}
      submitLabel={t('common.save')}
      change={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <NameInput label={t('term.name')} />
      <Select label={t('tokens.scopeLabel')} name="scope">
        {SCOPES.map((scope) => (
          <option key={scope} value={scope}>
            {t(`tokens.scope.${scope}`)}
          </option>
        ))}
      </Select>
    </FormDialog>
  );
}

function RevokeToken({ token, onClose }: { token: ApiToken; onClose(): void }): ReactNode {
  const t = useWords();
  const action = useAction(revokeApiToken);
  const submit = (): void =>
    action.mutate({ params: { tokenId: token.id } }, { onSuccess: onClose });
  return (
    <FormDialog
      title={`${t('tokens.revoke')} · ${token.name}`}
      submitLabel={t('tokens.revoke')}
      danger
      change={action}
      onSubmit={submit}
      onClose={onClose}
    >
      <p>{t('tokens.revokeEffect')}</p>
    </FormDialog>
  );
}

export function ApiTokens(): ReactNode {
  const t = useWords();
  const { dateTime } = useTimeText();
  const query = useApi(listApiTokens);
  const [open, setOpen] = useState<ApiToken | 'new'>();
  const close = (): void => setOpen(undefined);

  const row = (token: ApiToken): ReactNode => (
    <tr key={token.id}>
      <th scope="row">{token.name}</th>
      <td>{t(`tokens.scope.${token.scope}`)}</td>
      <td>{dateTime(token.createdAtMs)}</td>
      <RowActions>
        {token.revokedAtMs === null ? (
          <Button onClick={() => setOpen(token)}>{t('tokens.revoke')}</Button>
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
        <Button look="primary" icon={Plus} onClick={() => setOpen('new')}>
          {t('tokens.add')}
        </Button>
      </Heading>
      <Loaded query={query}>
        {(tokens) =>
          tokens.length === 0 ? (
            <Empty title={t('tokens.none')}>{t('tokens.first')}</Empty>
          ) : (
            <Table columns={[t('term.name'), t('tokens.scopeLabel'), t('tokens.made')]} actions>
              {tokens.map(row)}
            </Table>
          )
        }
      </Loaded>
      {open === 'new' ? (
        <NewToken onClose={close} />
      ) : (
        open && <RevokeToken token={open} onClose={close} />
      )}
    </>
  );
}
