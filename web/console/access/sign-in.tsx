import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect } from 'react';
import { useLocation } from 'wouter';
import {
  consolePage,
  getSignInWays,
  SSO_FAILURES,
  signIn,
  startSso,
} from '../../../shared/access/api.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { Doorway } from '../../ui/doorway.tsx';
import { Notice } from '../../ui/notice.tsx';
import { useWords } from '../../ui/words.ts';
import { useAction, useApi } from '../api.ts';
import { Form } from '../shell/form.tsx';
import { Failure } from '../shell/loaded.tsx';
import { CurrentPassword, OwnEmail } from './password.tsx';

/** Sign-in is shown in place of the page that a link named. After a failed single sign-on, `to` names it. */
function wantedPage(): string | undefined {
  const { pathname, search } = location;
  const isApart = pathname === '/console/sign-in';
  return consolePage.safeParse(isApart ? new URLSearchParams(search).get('to') : pathname + search)
    .data;
}

function SingleSignOn(): ReactNode {
  const t = useWords();
  const ways = useApi(getSignInWays, {}, { still: true });
  const action = useMutation({
    mutationFn: () => call(startSso, { query: { to: wantedPage() } }),
    onSuccess: ({ url }) => location.assign(url),
  });
  const said = new URLSearchParams(location.search).get('sso');
  const failure = SSO_FAILURES.find((each) => each === said);
  if (!ways.data?.sso) return null;
  return (
    <div className="stack">
      <Button disabled={action.isPending} onClick={() => action.mutate()}>
        {t('account.sso')}
      </Button>
      {action.isIdle && failure && (
        <Notice tone="alarm">{t(`account.ssoFailure.${failure}`)}</Notice>
      )}
      <Failure error={action.error} />
    </div>
  );
}

export function SignIn(): ReactNode {
  const t = useWords();
  const action = useAction(signIn);
  const [path, navigate] = useLocation();
  const { mutate, isSuccess } = action;

  // The demo's ready link carries its sample account in the fragment.
  useEffect(() => {
    const { email, password } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
    if (email && password) mutate({ body: { email, password } });
  }, [mutate]);

  useEffect(() => {
    if (isSuccess && path === '/sign-in')
      navigate(`~${wantedPage() ?? '/console'}`, { replace: true });
  }, [isSuccess, path, navigate]);

  return (
    <Doorway title={t('account.signIn')}>
      <Form
        submitLabel={t('account.signIn')}
        change={action}
        onSubmit={(field) =>
          mutate({ body: { email: field('email'), password: field('password') } })
        }
      >
        <OwnEmail />
        <CurrentPassword label={t('term.password')} name="password" />
      </Form>
      <SingleSignOn />
    </Doorway>
  );
}
