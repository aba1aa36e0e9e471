import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { getSession } from '../../../shared/access/api.ts';
import { Problem } from '../../../shared/api/problems.ts';
import { Doorway } from '../../ui/doorway.tsx';
import { useWords } from '../../ui/words.ts';
import { SetPassword } from '../access/password.tsx';
import { Setup } from '../access/setup.tsx';
import { SignIn } from '../access/sign-in.tsx';
import { useApi } from '../api.ts';
import { Loaded } from './loaded.tsx';
import { SiteFrame } from './site-frame.tsx';

function SignedIn(): ReactNode {
  const t = useWords();
  const query = useApi(getSession, {}, { still: true });
  if (query.error instanceof Problem && query.error.code === 'signed_out') return <SignIn />;
  if (!query.data) {
    return (
      <main className="narrow">
        <Loaded query={query} />
      </main>
    );
  }

  const session = query.data;
  const [first] = session.sites;
  if (!first) return <Doorway title={t('menu.noSite')}>{t('menu.askAdmin')}</Doorway>;
  return (
    <Switch>
      {session.sites.map((site) => (
        <Route key={site.id} path={`/sites/${site.id}`} nest>
          <SiteFrame key={site.id} session={session} site={site} />
        </Route>
      ))}
      <Redirect to={`/sites/${first.id}`} replace />
    </Switch>
  );
}

export function App(): ReactNode {
  return (
    <Switch>
      <Route path="/setup" component={Setup} />
      <Route path="/password" component={SetPassword} />
      <Route path="/sign-in" component={SignIn} />
      <Route component={SignedIn} />
    </Switch>
  );
}
