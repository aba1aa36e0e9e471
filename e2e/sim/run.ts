import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { sampleOperators } from '../../server/app/sample/sample-site.ts';
import { writeSite } from '../../server/core/log/write-site.ts';
import { addSite } from '../../server/features/members/add-site.ts';
import { createOperator } from '../../server/features/operators/operators.ts';
import { admitNeeds, listNeeds } from '../../shared/restores/api.ts';
import { SECOND_MS } from '../../shared/time.ts';
import { readLink } from '../../web/store/link.ts';
import { NO_ROWS, type SimDatabase, SUPERVISOR } from './database.ts';
import type { Counts } from './environment.ts';
import type { Feature } from './feature.ts';
import { CONVERGES, ensure, NO_ERROR, ONE_RECEIPT, short, Violation } from './invariant.ts';
import { takeOverPlatform } from './platform.ts';
import { Random } from './random.ts';
import type { BrokenRule } from './seams.ts';
import { SimTablet } from './tablet.ts';
import type { Trace } from './trace.ts';
import { World } from './world.ts';

const ACTIONS = 55;
const MAX_STEPS_TO_REST = 20_000;
const MAX_PASSES = 8;
/** A seed multiplies each fault's weight by one of these. */
const FAULT_FACTORS = [0, 1, 1, 3];

/** By the names of their files. */
export type Features = Record<string, (world: World) => Feature>;

export interface RunOptions {
  features?: Features;
  brokenRule?: BrokenRule;
  /** Is given every step, choice and event. */
  print?: (line: string) => void;
}

export interface RunResult {
  trace: Trace;
  failure?: { invariant: string; detail: string };
  counts: Counts;
  /** A hash of all that `print` is given. It is the same only if the run was. */
  digest: string;
  /** How many of a replayed trace's choices were no longer possible. */
  misfits: number;
}

/** The default export of every file in features/, so that adding a file is all it takes to join. */
export const FEATURES: Features = {};
for (const file of readdirSync(new URL('./features', import.meta.url)).sort()) {
  const name = basename(file, '.ts');
  FEATURES[name] = (await import(`./features/${name}.ts`)).default;
}

/** Takes steps until `work` and all else has ended. */
async function finish({ scheduler }: World, work: Promise<unknown>): Promise<void> {
  let ended = false;
  scheduler.spawn(
    work.then(() => {
      ended = true;
    }),
  );
  await scheduler.quiet();
  for (let steps = 0; !scheduler.idle; steps++) {
    ensure(steps < MAX_STEPS_TO_REST, CONVERGES, 'Something goes on for ever.');
    await scheduler.step();
  }
  ensure(ended, CONVERGES, 'Something waits for ever.');
}

async function setUp(world: World): Promise<void> {
  const deps = { ...world.server.deps, db: world.database.db };
  const admin = { kind: 'user', ...SUPERVISOR } as const;
  world.siteId = (await addSite(deps, admin, { name: 'Sample plant', timeZone: 'UTC' })).id;
  await writeSite(deps, world.siteId, admin, async (write) => {
    for (const { name, pin } of sampleOperators())
      world.operatorIds.push((await createOperator(write, name, pin)).id);
  });
  for (const feature of world.features) if (feature.setUp) await finish(world, feature.setUp());
  for (const name of 'ABC'.slice(0, world.config.tablets)) {
    const tablet = new SimTablet(world, name);
    world.tablets.push(tablet);
    await finish(world, tablet.enrol());
    await finish(world, tablet.drain('page'));
  }
}

async function runActions(world: World, replayed?: Trace): Promise<void> {
  const { random, scheduler, tablets } = world;
  const only = world.brokenRule?.actions;
  const actions = world.features
    .flatMap((feature) => Object.entries(feature.actions ?? {}))
    .map(([name, { weight, fault, run }]) => {
      const factor = fault
        ? FAULT_FACTORS[Math.floor(random.fraction() * FAULT_FACTORS.length)]
        : 1;
      return { name, run, weight: weight * (only ? Number(only.includes(name)) : (factor ?? 1)) };
    });
  for (const { action: [wanted] = [] } of replayed?.actions ?? [])
    if (!actions.some(({ name }) => name === wanted))
      throw new Error(`The trace has the action "${wanted}", which no feature has`);

  world.faultsOn = true;
  for (let left = replayed?.actions.length ?? ACTIONS; left > 0; left--) {
    random.nextLine();
    const action = random.weighted('action', actions);
    const tablet = random.pick(
      'tablet',
      tablets,
      tablets.map(({ name }) => name),
    );
    world.nowMs += random.between('seconds', 1, 90) * SECOND_MS;
    world.debug(`> ${action.name} (${tablet.name})`);
    await action.run(tablet);
    await scheduler.quiet();
    // Where a trace gives no number of steps, all that is under way ends before the next action.
    const steps = random.between('steps', 0, world.config.stepsPerAction, MAX_STEPS_TO_REST);
    for (let step = 0; step < steps && !scheduler.idle; step++) await scheduler.step();
  }
  world.faultsOn = false;
}

/** What an admin does about a tablet whose enrolment was lost, or a row that came back damaged. */
async function admitAll(world: World): Promise<void> {
  const listed = (await world.console(listNeeds)) ?? [];
  const needs = listed.map(({ key }) => ({ key, name: 'Named by the admin' }));
  if (needs.length > 0) await world.console(admitNeeds, { body: { needs } });
  for (const { type } of listed) world.count('work', `${type} admitted`);
}

/** No page is reloaded: one that was open all along has to come right by itself. */
async function drainAll(world: World): Promise<void> {
  const { server, tablets } = world;
  const upToDateAt = new Map<SimTablet, number>();
  const isBehind = (tablet: SimTablet): boolean => upToDateAt.get(tablet) !== server.events.length;
  for (let pass = 0; tablets.some(isBehind); pass++) {
    ensure(pass < MAX_PASSES, CONVERGES, 'The tablets never finish sending.');
    for (const tablet of tablets.filter(isBehind)) {
      const result = await tablet.drain('page');
      if (result === 'refused') await tablet.enrol();
      if ((await readLink(tablet.page.store))?.waitsFor) await admitAll(world);
      else if (result === 'sent' || (result === 'stuck' && server.poisoned.size > 0))
        upToDateAt.set(tablet, server.events.length);
    }
  }
}

async function comeToRest(world: World): Promise<void> {
  const { server, requests } = world;
  world.debug('> the faults stop');
  await finish(world, Promise.resolve());
  if (server.poisoned.size > 0) {
    await finish(world, drainAll(world));
    const logged = new Set(server.events.map((event) => event.requestId));
    for (const { requestId, saved, damaged } of requests.values()) {
      const heldUp = saved && !damaged && !logged.has(requestId) && !server.poisoned.has(requestId);
      ensure(!heldUp, ONE_RECEIPT, `${short(requestId)} has none, though others fail and not it.`);
    }
    server.poisoned.clear();
  }
  await finish(world, drainAll(world));
  // A damaged row may come to light as a drain ends. The next heartbeat then rebuilds the replica.
  for (const tablet of world.tablets)
    if (tablet.damagedRows.size > 0) await finish(world, tablet.drain('page'));
  const eventCount = server.events.length;
  for (const tablet of world.tablets)
    for (const { afterLastSync } of world.features)
      if (afterLastSync) await finish(world, afterLastSync(tablet));
  if (server.events.length > eventCount) await finish(world, drainAll(world));

  await world.checkServer();
  for (const tablet of world.tablets) {
    ensure(tablet.screen, CONVERGES, `${tablet.name}'s page never started.`);
    for (const feature of world.features) await feature.checkAtRest?.(tablet, tablet.screen);
  }
}

function failureOf(error: unknown): RunResult['failure'] {
  if (error instanceof Violation) return { invariant: error.invariant, detail: error.message };
  const { stack, cause } = error as Error;
  return { invariant: NO_ERROR, detail: [stack, cause].filter(Boolean).join('\n') };
}

/** Makes a new run from a seed, or replays a trace. */
export async function simulate(
  database: SimDatabase,
  from: number | Trace,
  { features = FEATURES, brokenRule, print }: RunOptions = {},
): Promise<RunResult> {
  const [seed, replayed] = typeof from === 'number' ? [from] : [from.seed, from];
  const random = new Random(
    seed,
    replayed && [replayed.setUp, ...replayed.actions, replayed.ending],
  );
  const digest = createHash('sha256');
  const debug = (line: string): void => {
    digest.update(`${line}\n`);
    print?.(line);
  };
  const world = new World(database, random, debug, brokenRule);
  const names = replayed?.features ?? Object.keys(features);
  for (const name of names) {
    if (!features[name]) throw new Error(`The trace has the feature "${name}", which has no file`);
    world.features.push(features[name](world));
  }
  world.debug(JSON.stringify(world.config));

  const releasePlatform = takeOverPlatform(world.scheduler);
  const failure = await setUp(world)
    .then(() => runActions(world, replayed))
    .finally(() => random.nextLine())
    .then(() => comeToRest(world))
    .then(() => undefined, failureOf);
  releasePlatform();
  await database.rewind(world.siteId, NO_ROWS);

  const { made, misfits } = random;
  const lines = { setUp: made[0] ?? {}, actions: made.slice(1, -1), ending: made.at(-1) ?? {} };
  const trace = { seed, features: names, ...lines };
  return {
    trace,
    failure,
    counts: world.counts,
    digest: digest.digest('hex').slice(0, 16),
    misfits,
  };
}
