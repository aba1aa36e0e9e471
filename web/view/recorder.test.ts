import { expect, test } from 'vitest';
import { MAX_SEEN } from '../../shared/answers/answer.ts';
import { MINUTE_MS } from '../../shared/time.ts';
import { enrolledTablet } from '../store/testing/stub-server.ts';

const id = () => crypto.randomUUID();
const author = { operatorId: id() };
const [round, checkId] = [{ id: id(), checklistId: id(), checklistVersion: 1 }, id()];
const confirm = (seen: string[]) =>
  ({ kind: 'confirm', body: { round, checkId, value: null, seen } }) as const;

test("S4 a confirm lists the latest of a long history, and always this tablet's own last one", async () => {
  const { record } = await enrolledTablet();
  const history = Array.from({ length: MAX_SEEN + 50 }, id);
  const [first] = (await record(author, [confirm(history)])).entries;
  expect(first.request.body.seen).toEqual(history.slice(50));
  const [second] = (await record(author, [confirm([])])).entries;
  expect(second.request.body.seen).toEqual([...history.slice(51), first.request.requestId]);
});

test('C1 a tap seals the offset of the last contact, and shows at its corrected time', async () => {
  const { record, drain, clock, server, screen } = await enrolledTablet();
  clock.aheadMs = -20 * MINUTE_MS;
  server.nowMs = Date.now();
  await drain();
  const [entry] = (await record(author, [confirm([])])).entries;
  const { createdAtMs, clockOffsetMs } = entry.request;
  expect(clockOffsetMs / MINUTE_MS).toBeCloseTo(-20, 0);
  expect(screen().stampOf(entry).atMs).toBe(createdAtMs - clockOffsetMs);
});
