import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { MAX_EXPORTS_AT_ONCE } from '../../../shared/records/api.ts';
import { createLogger } from '../../platform/logger.ts';
import { download, type Pieces, STALL_MS } from './download.ts';

const send = (pieces: Pieces) =>
  download({ logger: createLogger('silent') }, 'GET', {
    name: 'a.csv',
    mediaType: 'text/csv',
    pieces,
  });

function endless() {
  const state = { made: 0, closed: false };
  async function* pieces() {
    try {
      for (;;) yield `${state.made++}\n`;
    } finally {
      state.closed = true;
    }
  }
  return { state, pieces: pieces() };
}

afterEach(() => void vi.useRealTimers());

test('a file is made no faster than it is read, and stops when its reader leaves', async () => {
  const { state, pieces } = endless();
  const reader = (await send(pieces)).body?.getReader();
  for (let read = 0; read < 5; read++) await reader?.read();
  await setImmediate();
  expect(state).toEqual({ made: 6, closed: false });
  await reader?.cancel();
  expect(state.closed).toBe(true);
});

test('a failure midway never ends as a whole file', async () => {
  async function* failing() {
    yield 'a row\n';
    throw new Error('The database went away');
  }
  await expect((await send(failing())).text()).rejects.toThrow('cut short');
});

test('past the limit an export is refused, until stalled readers lose their places', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const held = await Promise.all(
    Array.from({ length: MAX_EXPORTS_AT_ONCE }, () => send(endless().pieces)),
  );
  await expect(send(endless().pieces)).rejects.toMatchObject({ code: 'too_many_attempts' });

  await vi.advanceTimersByTimeAsync(STALL_MS);
  for (const response of held) await expect(response.text()).rejects.toThrow('cut short');
  const next = await send(endless().pieces);
  expect(next.status).toBe(200);
  await next.body?.cancel();
});
