import { type ReactNode, Suspense } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import type { Session } from '../../../shared/access/api.ts';
import { allows } from '../../../shared/api/endpoint.ts';
import { LanguagePicker } from '../../ui/language-picker.tsx';
import { TimeZoneContext } from '../../ui/time.ts';
import { useWords } from '../../ui/words.ts';
import { SignOutButton } from '../access/sign-out.tsx';
import { type ConsoleSite, SiteContext } from '../api.ts';
import { MENU_GROUPS, PAGES } from '../pages.ts';
import { SampleNotice } from '../sites/sample.tsx';

export function SiteFrame({ session, site }: { session: Session; site: ConsoleSite }): ReactNode {
  const t = useWords();
  const [current, navigate] = useLocation();
  const pages = PAGES.filter((page) => allows(site.role, page.role ?? 'viewer'));
  const isOpen = (path: string): boolean => current === path || current.startsWith(`${path}/`);
  return (
    <SiteContext value={site}>
      <TimeZoneContext value={site.timeZone}>
        <div className="frame">
          <nav className="menu screen-only">
            <select
              aria-label={t('menu.site')}
              value={site.id}
              onChange={(event) => navigate(`~/console/sites/${event.target.value}`)}
            >
              {session.sites.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </select>
            {MENU_GROUPS.map((group) => (
              <div key={group} className="menu-group">
                <span className="muted small">
                  {group === 'account' ? session.user.name : t(`menu.group.${group}`)}
                </span>
                {pages.map(
                  ({ path, menu }) =>
                    menu?.group === group && (
                      <Link key={path} href={path} aria-current={isOpen(path) ? 'page' : undefined}>
                        <menu.icon aria-hidden />
                        {t(menu.label)}
                      </Link>
                    ),
                )}
                {group === 'account' && (
                  <>
                    <LanguagePicker />
                    <SignOutButton />
                  </>
                )}
              </div>
            ))}
          </nav>
          <main className="stack loose">
            <SampleNotice />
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
      </TimeZoneContext>
    </SiteContext>
  );
}
