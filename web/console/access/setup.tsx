import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import { checkSetupLink, setUp } from '../../../shared/access/api.ts';
import { Doorway } from '../../ui/doorway.tsx';
import { Input, Tick } from '../../ui/field.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction } from '../api.ts';
import { type Fields, Form } from '../shell/form.tsx';
import { SiteFields } from '../sites/site-fields.tsx';
import { OneTimeLink } from './one-time-link.tsx';
import { NewPassword, OwnEmail } from './password.tsx';

export function Setup(): ReactNode {
  const t = useWords();
  const action = useAction(setUp);
  if (action.isSuccess) return <Redirect to="/" replace />;

  const submit = (field: Fields): void =>
    action.mutate({
      body: {
        token: location.hash.slice(1),
        name: field('name'),
        email: field('email'),
        password: field('password'),
        site: { name: field('siteName'), timeZone: field('timeZone') },
        sampleRounds: field('samples') !== '',
        language: t.language,
      },
    });
  return (
    <Doorway title={t('setup.title')}>
      <OneTimeLink check={checkSetupLink} advice={t('setup.newLink')}>
        <p>{t('setup.lead')}</p>
        <Form submitLabel={t('site.create')} change={action} onSubmit={submit}>
          <Input label={t('setup.name')} name="name" autoComplete="name" required maxLength={100} />
          <OwnEmail />
          <NewPassword label={t('term.password')} />
          <SiteFields />
          <Tick label={t('setup.samples')} name="samples" defaultChecked />
        </Form>
      </OneTimeLink>
    </Doorway>
  );
}
