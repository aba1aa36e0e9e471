import { LockKeyhole, LogOut } from 'lucide-react';
import { type ReactNode, Suspense } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { type Session, signOut } from '../../../shared/access/api.ts';
import { allows } from '../../../shared/api/endpoint.ts';
import { call } from '../../api/call.ts';
import { Button } from '../../ui/button.tsx';
import { LanguageSwitch } from '../../ui/language-switch.tsx';
import { Notice } from '../../ui/notice.tsx';
import { defineStrings } from '../../ui/strings.ts';
import { TimeZoneContext } from '../../ui/time.ts';
import { useAccountStrings } from '../access/strings.ts';
import { type ConsoleSite, SiteContext } from '../api.ts';
import { dropImports } from '../import/use-kept-import.ts';
import { type ConsolePage, MENU_GROUPS } from '../page.ts';
import { PAGES } from '../pages.ts';

export const useFrameStrings = defineStrings({
  en: {
    site: 'Site',
    shift: 'Shift',
    records: 'Records',
    setup: 'Set-up',
    signOut: 'Sign out',
    sample: 'This is a sample site. Its people and its history are generated.',
    noSite: 'No site yet',
    askAdmin: 'Ask an admin to give you a role at a site.',
  },
  zh: {
    site: '站点',
    shift: '当班',
    records: '记录',
    setup: '设置',
    signOut: '退出登录',
    sample: '这是示例站点，其中的人员和历史记录均为自动生成。',
    noSite: '尚无站点',
    askAdmin: '请联系管理员为您分配站点角色。',
  },
});

const MY_PASSWORD = {
  group: 'setup',
  icon: LockKeyhole,
  useLabel: () => useAccountStrings()('myPassword'),
} as const;

function MenuLink({
  path,
  menu: { icon: Icon, useLabel },
}: Required<Pick<ConsolePage, 'path' | 'menu'>>): ReactNode {
  const [location] = useLocation();
  const current = location === path || location.startsWith(`${path}/`);
  return (
    <Link href={path} aria-current={current ? 'page' : undefined}>
      <Icon aria-hidden />
      {useLabel()}
    </Link>
  );
}

function leave(): void {
  dropImports();
  call(signOut).finally(() => location.assign('/console'));
}

export function SiteFrame({ session, site }: { session: Session; site: ConsoleSite }): ReactNode {
  const t = useFrameStrings();
  const [, navigate] = useLocation();
  const pages = PAGES.filter((page) => allows(site.role, page.role ?? 'viewer'));
  return (
    <SiteContext value={site}>
      <TimeZoneContext value={site.timeZone}>
        <div className="frame">
          <nav className="menu screen-only">
            <select
              aria-label={t('site')}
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
                <span className="muted small">{t(group)}</span>
                {pages.map(
                  ({ path, menu }) =>
                    menu?.group === group && <MenuLink key={path} path={path} menu={menu} />,
                )}
              </div>
            ))}
            <div className="menu-group">
              <span className="muted small">{session.user.name}</span>
              <MenuLink path="/my-password" menu={MY_PASSWORD} />
              <LanguageSwitch />
              <Button look="quiet" icon={LogOut} onClick={leave}>
                {t('signOut')}
              </Button>
            </div>
          </nav>
          <main className="stack loose">
            {site.sample && <Notice>{t('sample')}</Notice>}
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
