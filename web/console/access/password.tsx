import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { changePassword, MIN_PASSWORD_LENGTH } from '../../../shared/access/api.ts';
import { checkPasswordLink, redeemPasswordLink } from '../../../shared/members/api.ts';
import { Doorway } from '../../ui/doorway.tsx';
import { Input } from '../../ui/field.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { type Fields, Form } from '../shell/form.tsx';
import { Heading } from '../shell/heading.tsx';
import { OneTimeLink } from './one-time-link.tsx';

/** The field `password`. */
export function NewPassword({ label }: { label: string }): ReactNode {
  const hint = useWords()('account.passwordHint', { length: MIN_PASSWORD_LENGTH });
  return (
    <Input
      label={label}
      hint={hint}
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={MIN_PASSWORD_LENGTH}
      required
    />
  );
}

export function CurrentPassword(props: { label: string; name: string }): ReactNode {
  return <Input {...props} type="password" autoComplete="current-password" required />;
}

/** The field `email`, which a password manager takes as the user's name. */
export function OwnEmail(): ReactNode {
  const label = useWords()('account.email');
  return <Input label={label} name="email" type="email" autoComplete="username" required />;
}

/** Where a one-time link leads. */
export function SetPassword(): ReactNode {
  const t = useWords();
  const action = useAction(redeemPasswordLink);
  if (action.isSuccess) return <Redirect to="/" replace />;
  const submit = (field: Fields): void =>
    action.mutate({ body: { token: location.hash.slice(1), password: field('password') } });
  return (
    <Doorway title={t('account.setPassword')}>
      <OneTimeLink check={checkPasswordLink} advice={t('account.newLink')}>
        <Form submitLabel={t('account.signIn')} change={action} onSubmit={submit}>
          <NewPassword label={t('account.newPassword')} />
        </Form>
      </OneTimeLink>
    </Doorway>
  );
}

export function ChangePassword(): ReactNode {
  const t = useWords();
  const action = useAction(changePassword);
  const submit = (field: Fields): void =>
    action.mutate({ body: { current: field('current'), password: field('password') } });
  return (
    <>
      <Heading title={t('account.myPassword')} />
      {action.isSuccess ? (
        <Notice>{t('account.changed')}</Notice>
      ) : (
        <div className="tiles">
          <Form change={action} onSubmit={submit}>
            <CurrentPassword label={t('account.current')} name="current" />
            <NewPassword label={t('account.newPassword')} />
          </Form>
        </div>
      )}
    </>
  );
}
