import '../api/no-eval.ts';
import { mount } from '../ui/mount.ts';
import './shell/shell.css';
import './shell/banner.css';
import './shell/dialog.css';
import './session/session.css';
import { SECOND_MS } from '../../shared/time.ts';
import { startWords } from '../ui/words.ts';
import { RuntimeContext } from './context.ts';
import { startRuntime } from './runtime.ts';
import { noticeChangeOfHands } from './session/changing-hands.ts';
import { lastShownLanguage } from './session/language.ts';
import { App } from './shell/app.tsx';
import { fetchScreensAroundRounds } from './shell/around-rounds.tsx';
import { followVisibleArea } from './shell/visible-area.ts';

async function refuse(cause: 'insecure' | 'storage'): Promise<void> {
  const { CannotStart } = await import('./shell/cannot-start.tsx');
  mount(<CannotStart cause={cause} />, startWords());
}

function start(): void {
  followVisibleArea();
  // A tablet that restarts in mid-round draws the round first.
  const inRound = location.pathname.startsWith('/rounds/');
  // The words load while the store opens.
  const words = startWords(lastShownLanguage(), inRound ? ['first'] : undefined);
  if (inRound) setTimeout(fetchScreensAroundRounds, SECOND_MS);
  Promise.all([startRuntime(), inRound || fetchScreensAroundRounds()]).then(
    ([runtime]) =>
      mount(
        <RuntimeContext value={{ ...runtime, record: noticeChangeOfHands(runtime) }}>
          <App />
        </RuntimeContext>,
        words,
      ),
    () => refuse('storage'),
  );
}

// `check-browser.js` has run, and has told a browser that is too old what it needs.
if (!document.getElementById('too-old')) {
  if (isSecureContext) start();
  else refuse('insecure');
}
