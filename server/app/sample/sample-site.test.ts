import { expect, test } from 'vitest';
import { listConflicts } from '../../../shared/answers/api.ts';
import { listChecklists } from '../../../shared/checklists/api.ts';
import { listHandovers } from '../../../shared/handover/api.ts';
import { listOutages } from '../../../shared/outages/api.ts';
import { listRounds } from '../../../shared/rounds/api.ts';
import { listTasks, needOf } from '../../../shared/tasks/api.ts';
import { DAY_MS } from '../../../shared/time.ts';
import { LANGUAGES } from '../../../shared/words/languages.ts';
import { found } from '../../core/api/route.ts';
import { log } from '../../core/log/tables.ts';
import { wordsIn } from '../../core/words.ts';
import { users } from '../../features/access/tables.ts';
import { devicesOf } from '../../features/devices/devices.ts';
import { windowsBetween } from '../../features/windows/windows.ts';
import { apiClient } from '../../testing/client.ts';
import { testServer } from '../../testing/server.ts';
import { addSampleSite } from './sample-site.ts';

const { deps, clock, admin } = await testServer();

test('the sample site has three weeks with one of everything, across a change of the clocks', async () => {
  const nowMs = Date.parse('2026-03-09T10:00:01Z');
  clock.nowMs = nowMs;
  const { id, name } = found((await deps.db.select().from(users))[0]);
  const site = await addSampleSite(deps, { kind: 'user', id, name }, 'America/New_York');
  const console = apiClient(admin.fetch, { siteId: site.id }, admin.headers);

  const windows = await windowsBetween(deps.db, site.id, nowMs - 22 * DAY_MS, nowMs, nowMs);
  const unusual = windows.filter(({ state }) => state !== 'done');
  expect(unusual.map(({ state }) => state)).toEqual([
    'skipped',
    'incomplete',
    'missed',
    'late',
    'due',
  ]);
  expect(unusual[2]?.waitingFor).toEqual([]);
  expect(await devicesOf(deps.db, site.id)).toEqual([]);

  const { items } = await console.call(listRounds, { query: { limit: 500 } });
  expect(items.length).toBeGreaterThan(40);
  expect(new Set(items.map(({ title }) => title))).toEqual(new Set(['Chiller plant sample']));
  expect(items.filter(({ conflicts }) => conflicts > 0)).toHaveLength(1);
  expect(items.filter(({ abnormal }) => abnormal > 0)).toHaveLength(5);
  expect(items.flatMap(({ started }) => started.flags ?? [])).toEqual(['unverified']);
  expect((await console.call(listTasks)).items.map(needOf)).toEqual(['decision']);
  expect((await console.call(listHandovers)).items).toMatchObject([
    { acknowledged: { by: { name: 'Operator B' } }, sheet: { outages: { total: 1 } } },
  ]);
  expect(await console.call(listOutages)).toHaveLength(1);
  expect(await console.call(listChecklists)).toMatchObject([
    { latestVersion: 2 },
    { checkCount: 3 },
  ]);

  const events = (await deps.db.select().from(log).orderBy(log.seq)).filter(
    (event) => event.siteId === site.id,
  );
  const timesMs = events.map(({ atMs }) => atMs);
  expect(timesMs).toEqual(timesMs.toSorted((a, b) => a - b));
  expect(timesMs.at(-1)).toBeLessThanOrEqual(nowMs);
});

test.each(LANGUAGES)(
  'a demo in %s is in that language, and leaves no conflict',
  async (language) => {
    const t = wordsIn(language);
    const { id, name } = found((await deps.db.select().from(users))[0]);
    const site = await addSampleSite(deps, { kind: 'user', id, name }, 'UTC', {
      isSettled: true,
      t,
    });
    const console = apiClient(admin.fetch, { siteId: site.id }, admin.headers);
    expect((await console.call(listConflicts)).items).toEqual([]);
    expect((await console.call(listChecklists)).map(({ title }) => title).sort()).toEqual(
      [t('sample.chiller.title'), t('sample.serverRoom.title')].sort(),
    );
    expect((await console.call(listTasks)).items).toMatchObject([
      { task: { finding: { title: t('sample.chiller.noLeaks') } } },
    ]);
  },
);
