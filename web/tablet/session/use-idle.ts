import { useEffect } from 'react';
import { DEFAULT_IDLE_MINUTES } from '../../../shared/sites/api.ts';
import { MINUTE_MS, SECOND_MS } from '../../../shared/time.ts';
import { useRuntime, useSite } from '../context.ts';
import { amendSession, type Session } from './session.ts';

/** How often a touch is written down, and how often the idle time is looked at. */
const GRAIN_MS = 10 * SECOND_MS;
/** A tablet that is put down after a round or a shift is soon picked up by someone else. */
const IDLE_MINUTES_AFTER_ENDING = 2;
const TOUCHES = ['pointerdown', 'keydown', 'input'];

/** Whether the tablet has lain untouched for so long that someone else may be holding it. */
export function useIdle(session: Session): boolean {
  const { store } = useRuntime();
  const minutes = useSite()?.idleMinutes ?? DEFAULT_IDLE_MINUTES;
  const idleMs = Math.min(minutes, session.ended ? IDLE_MINUTES_AFTER_ENDING : minutes) * MINUTE_MS;

  useEffect(() => {
    const { touchedAtMs } = session;
    if (touchedAtMs === undefined) return;
    const listening = new AbortController();
    const look = (touched: boolean): void => {
      // After a clock is set back, nobody knows how long it has been.
      const untouchedMs = Math.abs(Date.now() - touchedAtMs);
      if (untouchedMs < (touched ? GRAIN_MS : idleMs)) return;
      listening.abort();
      amendSession(store, session, { touchedAtMs: untouchedMs < idleMs ? Date.now() : undefined });
    };
    const options = { capture: true, signal: listening.signal };
    for (const type of TOUCHES) addEventListener(type, () => look(true), options);
    addEventListener('visibilitychange', () => look(false), options);
    const timer = setInterval(() => look(false), GRAIN_MS);
    look(false);
    return () => {
      listening.abort();
      clearInterval(timer);
    };
  }, [store, session, idleMs]);

  return session.touchedAtMs === undefined;
}
