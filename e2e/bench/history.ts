import assert from 'node:assert/strict';
import { apiClient, enrolTablet, type TestTablet } from '../../server/testing/client.ts';
import { getInbox } from '../../shared/inbox/api.ts';
import { DAY_MS } from '../../shared/time.ts';
import { getTrend } from '../../shared/trends/api.ts';
import { clientOf } from '../support/admin.ts';
import { type History, histories } from './long-history.ts';
import { interleaved, percentile, RUNS, timeMs, within } from './measure.ts';
import { type Rig, startServer } from './rig.ts';

const CALLS = 40;

async function serve(rig: Rig, { plant, databaseUrl }: History) {
  const server = await startServer(rig, databaseUrl);
  return {
    server,
    console: apiClient(clientOf(server.url).fetch, plant.console.params, plant.console.headers),
  };
}

async function pullAll(tablet: TestTablet) {
  tablet.cursor = null;
  while ((await tablet.sync()).more);
}

/** In the order in which they are measured. Syncing adds answers, so it goes last. */
async function callsOn(rig: Rig, history: History) {
  const { console } = await serve(rig, history);
  const { checklist, checks, confirms } = history.plant;
  const tablet = await enrolTablet(console);
  const backlog = confirms(20 * CALLS * RUNS);
  const trend = {
    params: {
      checklistId: checklist.id,
      checkId: checks.find(({ kind }) => kind === 'reading')?.id ?? '',
    },
    query: { fromMs: Date.now() - 90 * DAY_MS, toMs: Date.now() },
  };
  return {
    'first pull': () => pullAll(tablet),
    overview: () => console.call(getInbox),
    trend: async () => assert.ok((await console.call(getTrend, trend)).points.length > 350),
    async sync() {
      const { receipts } = await tablet.sync(...backlog.splice(0, 20));
      assert.equal(receipts.filter(({ outcome }) => outcome === 'accepted').length, 20);
    },
  };
}

export async function history(rig: Rig) {
  const built = await histories(rig);
  const [onShort, onLong] = [await callsOn(rig, built.short), await callsOn(rig, built.long)];
  const p95 = (call: () => Promise<unknown>) => async () => {
    const samples: number[] = [];
    while (samples.length < CALLS) samples.push(await timeMs(call));
    return percentile(samples, 0.95);
  };

  const results = [];
  for (const name of Object.keys(onShort) as (keyof typeof onShort)[]) {
    const { short, long } = await interleaved({
      short: p95(onShort[name]),
      long: p95(onLong[name]),
    });
    results.push(within(`history/${name}`, 'ms', long, short, 1.5));
  }
  return results;
}

/** The peak memory of a server that was started for this one download. */
async function exportMemoryMb(rig: Rig, history: History) {
  const { server, console: client } = await serve(rig, history);
  const response = await client.fetch(`/api/v1/sites/${history.plant.site.id}/answers.csv`, {
    headers: client.headers,
  });
  let lines = 0;
  const ms = await timeMs(async () => {
    for await (const chunk of response.body ?? []) {
      for (let at = chunk.indexOf(10); at >= 0; at = chunk.indexOf(10, at + 1)) lines++;
    }
  });
  assert.ok(lines > history.answers, `only ${lines} lines came`);
  console.error(`  ${lines} lines in ${Math.round(ms)} ms`);
  return server.peakMemoryMb();
}

export async function exportCsv(rig: Rig) {
  const { short, long } = await histories(rig);
  const baseline = await exportMemoryMb(rig, short);
  return [within('export', 'MB', await exportMemoryMb(rig, long), baseline, 1.2)];
}
