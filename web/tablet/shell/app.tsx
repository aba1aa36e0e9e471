import { type ReactNode, Suspense } from 'react';
import { Redirect, Route, Switch, useLocation } from 'wouter';
import { TimeZoneContext } from '../../ui/time.ts';
import { useSelected, useSite } from '../context.ts';
import { onDemand } from '../deferred.tsx';
import { SCREENS } from '../screens.ts';
import { OperatorGate } from '../session/operator-gate.tsx';
import { aroundRounds } from './around-rounds.tsx';
import { Banner } from './banner.tsx';
import { ScreenGuard } from './screen-guard.tsx';

const Home = aroundRounds(async () => (await import('../home/home.tsx')).Home);
const Enrol = onDemand(() => import('../session/enrol.tsx'));

export function App(): ReactNode {
  const enrolled = useSelected((mirror) => mirror.link !== undefined);
  const timeZone = useSite()?.timeZone;
  const [address] = useLocation();
  if (address === '/enrol' || !enrolled)
    return (
      <ScreenGuard path={address}>
        <Suspense>
          <Enrol />
        </Suspense>
      </ScreenGuard>
    );

  return (
    <TimeZoneContext value={timeZone}>
      <div className="shell-frame">
        <div className={address.startsWith('/rounds/') ? 'shell in-round' : 'shell'}>
          <Banner />
          <ScreenGuard path={address}>
            <OperatorGate>
              <ScreenGuard path={address}>
                <Suspense>
                  <Switch>
                    <Route path="/" component={Home} />
                    {SCREENS.map(({ path, component: Screen }) => (
                      <Route key={path} path={path}>
                        <Screen />
                      </Route>
                    ))}
                    <Redirect to="/" replace />
                  </Switch>
                </Suspense>
              </ScreenGuard>
            </OperatorGate>
          </ScreenGuard>
        </div>
      </div>
    </TimeZoneContext>
  );
}
