import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 25;

/** Asks until there is an answer. Gives undefined when the time is up. */
export async function waitFor<T>(
  ask: () => T | undefined | Promise<T | undefined>,
  timeoutMs: number,
): Promise<T | undefined> {
  const deadlineMs = performance.now() + timeoutMs;
  for (;;) {
    const answer = await ask();
    if (answer !== undefined || performance.now() > deadlineMs) return answer;
    await sleep(POLL_MS);
  }
}
