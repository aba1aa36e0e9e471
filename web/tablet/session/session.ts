import { type Store, updateLocal } from '../../store/store.ts';
import type { Author } from '../../view/recorder.ts';
import { useSelected } from '../context.ts';
import { createSignal } from '../signal.ts';
import { keep, useKept } from './kept.ts';

export const SESSION = 'session';

export interface Session extends Author {
  /** Absent once the tablet has idled, so that setting its clock back does not unlock it. */
  touchedAtMs?: number;
  /** What the operator last ended. Someone else is then likely to pick the tablet up. */
  ended?: 'round' | 'shift';
}

/** The operator who has handed a round on, for as long as nobody has taken it over. */
export const handedOnBy = createSignal<string | undefined>(undefined);

export function useSession(): Session | undefined {
  return useKept<Session>(SESSION);
}

export function useOperatorName(operatorId: string | undefined): string | undefined {
  return useSelected((mirror) => mirror.row('operator', operatorId ?? '')?.name);
}

export async function signIn(store: Store, { operatorId, unverified }: Author): Promise<void> {
  const session = { operatorId, unverified, touchedAtMs: Date.now() };
  // A full disk still deletes. Otherwise a reload would bring back the operator before this one.
  if (!(await keep<Session>(store, SESSION, session)))
    await updateLocal(store, SESSION, () => undefined).catch(() => {});
  handedOnBy.set(undefined);
}

/** Touches nothing but who is signed in: the outbox stays (T9). */
export async function signOut(store: Store): Promise<void> {
  await keep(store, SESSION, undefined);
}

/** It never signs anyone in: a tab that has slept may not know who has taken over meanwhile. */
export async function amendSession(
  store: Store,
  session: Session,
  change: Pick<Session, 'touchedAtMs' | 'ended'>,
): Promise<void> {
  await keep<Session>(store, SESSION, { ...session, ...change }, (stored) =>
    stored?.operatorId === session.operatorId && stored.touchedAtMs !== undefined
      ? { ...stored, ...change }
      : stored,
  );
}
