import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { freshDatabase } from '../../server/testing/postgres.ts';
import { addOperator } from '../../shared/operators/api.ts';
import { openSimDatabase } from './database.ts';
import type { Feature } from './feature.ts';
import { FEATURES, type Features, simulate } from './run.ts';
import { readTrace, type Trace, writeTrace } from './trace.ts';
import type { World } from './world.ts';

const TRACES = join(import.meta.dirname, 'traces');

const database = await openSimDatabase(await freshDatabase());
afterAll(database.close);

test.each([1, 2, 3, 4, 5, 6])('seed %i keeps every invariant', async (seed) => {
  const { failure, counts } = await simulate(database, seed);
  expect(failure, `Run it with: npm run sim -- --seed ${seed}`).toBeUndefined();
  expect(counts.fault).not.toEqual({});
});

test.each(readdirSync(TRACES))('the kept trace %s keeps every invariant', async (name) => {
  const { failure } = await simulate(database, readTrace(join(TRACES, name)));
  expect(failure, `Run it with: npm run sim -- --replay e2e/sim/traces/${name}`).toBeUndefined();
});

function throughFile(trace: Trace): Trace {
  const folder = mkdtempSync(join(tmpdir(), 'shiftcheck-trace-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeTrace(join(folder, 'trace.jsonl'), trace);
  return readTrace(join(folder, 'trace.jsonl'));
}

/** The simulator as it might be later: a new feature, and in each old one new weights and more. */
function grownFeatures(): Features {
  function hiring(world: World): Feature {
    const hire = async (): Promise<void> => {
      await world.console(addOperator, { body: { name: world.random.id('name'), pin: '3333' } });
    };
    return { setUp: hire, actions: { hire: { weight: 1, run: () => world.spawn(hire()) } } };
  }
  const grown: Features = { hiring };
  for (const [name, create] of Object.entries(FEATURES))
    grown[name] = (world) => {
      const feature = create(world);
      const actions: Feature['actions'] = { [`new in ${name}`]: { weight: 1, run() {} } };
      for (const [key, action] of Object.entries(feature.actions ?? {}))
        actions[key] = {
          weight: 1,
          run(tablet) {
            world.random.id('a new kind of thing');
            if (world.random.chance('a new fault', 0.1)) tablet.crash('worker');
            return action.run(tablet);
          },
        };
      return { ...feature, actions };
    };
  return grown;
}

test('new actions, features and weights change the run of a seed, but not that of its trace', async () => {
  const { trace, digest } = await simulate(database, 101);
  const features = grownFeatures();
  expect((await simulate(database, 101, { features })).digest).not.toBe(digest);
  const replay = await simulate(database, throughFile(trace), { features });
  expect(replay).toMatchObject({ digest, misfits: 0 });
});

test('a trace with an action that is gone fails, and names it', async () => {
  const actions = [{ action: ['juggle'] }];
  const trace = { seed: 1, features: ['checklists'], setUp: {}, actions, ending: {} };
  expect((await simulate(database, trace)).failure?.detail).toContain('the action "juggle"');
});
