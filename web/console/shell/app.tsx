import type { ReactNode } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { NoSite } from '../access/no-site.tsx';
import { SetPassword } from '../access/password.tsx';
import { Setup } from '../access/setup.tsx';
import { SignIn } from '../access/sign-in.tsx';
import { isSignedOut, useLiveSession } from '../access/use-session.ts';
import { Loaded } from './loaded.tsx';
import { SiteFrame } from './site-frame.tsx';

function SignedIn(): ReactNode {
  const query = useLiveSession();
  if (isSignedOut(query.error)) return <SignIn />;
  if (!query.data) {
    return (
      <main className="narrow">
        <Loaded query={query} />
      </main>
    );
  }

  const session = query.data;
  const [first] = session.sites;
  if (!first) return <NoSite session={session} />;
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
