import { type ReactNode, Suspense, useContext } from 'react';
import { Link, matchRoute, Redirect, Route, Switch, useLocation, useRouter } from 'wouter';
import type { Session } from '../../../shared/access/api.ts';
import { allows } from '../../../shared/api/endpoint.ts';
import { Brand } from '../../ui/brand.tsx';
import { TimeZoneContext } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { type ConsoleSite, SiteContext, useSite } from '../api.ts';
import { PAGES } from '../pages.ts';
import { SearchBox } from '../search/search-box.tsx';
import { SampleNotice } from '../sites/sample.tsx';
import { Menu } from './menu.tsx';
import { PlaceBar } from './place-bar.tsx';
import { AllowedPages } from './places.ts';
import { useArrival } from './use-arrival.ts';
import './frame.css';

function SitePicker({ sites }: Pick<Session, 'sites'>): ReactNode {
  const [, navigate] = useLocation();
  return (
    <select
      className="site-picker"
      aria-label={useWords()('menu.site')}
      value={useSite().id}
      onChange={(event) => navigate(`~/console/sites/${event.target.value}`)}
    >
      {sites.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Frame({ session }: { session: Session }): ReactNode {
  const [address] = useLocation();
  const { parser } = useRouter();
  const pages = useContext(AllowedPages);
  const open = pages.find(({ path }) => matchRoute(parser, path, address)[0]);
  useArrival();

  return (
    <div className="frame">
      <header className="masthead screen-only">
        <Link href="/" className="home" aria-label="ShiftCheck">
          <Brand />
        </Link>
        <SitePicker sites={session.sites} />
        <SearchBox />
        <Menu user={session.user} open={open} />
      </header>
      <main className="stack loose">
        <SampleNotice />
        {open && <PlaceBar open={open} />}
        <Suspense>
          <Switch>
            {pages.map(({ path, component: Page }) => (
              <Route key={path} path={path}>
                <Page />
              </Route>
            ))}
            <Redirect to="/" replace />
          </Switch>
        </Suspense>
      </main>
    </div>
  );
}

export function SiteFrame({ session, site }: { session: Session; site: ConsoleSite }): ReactNode {
  const pages = PAGES.filter((page) => allows(site.role, page.role ?? 'viewer'));
  return (
    <SiteContext value={site}>
      <TimeZoneContext value={site.timeZone}>
        <AllowedPages value={pages}>
          <Frame session={session} />
        </AllowedPages>
      </TimeZoneContext>
    </SiteContext>
  );
}
