import { eq } from 'drizzle-orm';
import { expect, test } from 'vitest';
import { followEvents } from '../../../shared/events/api.ts';
import { operators } from '../../features/operators/tables.ts';
import { newConfirm, newRound } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { log } from './tables.ts';
import { SYSTEM, writeSite } from './write-site.ts';

const server = await testServer();
const { deps } = server;

async function digestNames(siteId: string) {
  const events = await deps.db.select().from(log).where(eq(log.siteId, siteId)).orderBy(log.seq);
  return events.map(({ data }) => Object.keys(JSON.parse(data).rowDigests ?? {}));
}

test('only the confirm that starts a round carries a digest, and the feed leaves it out', async () => {
  const { site, console, a, checklist, checkIds, enrol } = await server.plant();
  const [tablet, round] = [await enrol(), newRound(checklist)];
  for (const checkId of checkIds.slice(0, 2)) {
    await tablet.sync(newConfirm(a.id, round, checkId, { value: { status: 'ok' } }));
  }
  expect((await digestNames(site.id)).slice(-2)).toEqual([[`rounds/${round.id}`], []]);
  expect(await (await console.send(followEvents)).text()).not.toContain('rowDigests');
});

test('a row cannot be changed without an event, or in another site', async () => {
  const [{ site, a }, other] = [await server.plant(), await server.plant()];
  const rename = (siteId: string) =>
    writeSite(deps, siteId, SYSTEM, ({ update }) => update(operators, a, { name: 'Forged' }));
  await expect(rename(site.id)).rejects.toThrow(`operators/${a.id} was written before any event`);
  await expect(rename(other.site.id)).rejects.toMatchObject({ code: 'not_found' });
  expect(await deps.db.$count(operators, eq(operators.name, 'Forged'))).toBe(0);
});
