import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { SAMPLE_OPERATORS } from '../../server/app/sample/sample-site.ts';
import { writeSite } from '../../server/core/log/write-site.ts';
import { addSite } from '../../server/features/members/add-site.ts';
import { createOperator } from '../../server/features/operators/operators.ts';
import { SECOND_MS } from '../../shared/time.ts';
import { NO_ROWS, type SimDatabase, SUPERVISOR } from './database.ts';
import type { Feature } from './feature.ts';
import { CONVERGES, ensure, NO_ERROR, ONE_RECEIPT, short, Violation } from './invariant.ts';
import { takeOverPlatform } from './platform.ts';
import type { Counts } from './stage.ts';
import { SimTablet } from './tablet.ts';
import { World } from './world.ts';

const ACTIONS = 55;
const MAX_STEPS_TO_REST = 20_000;
const MAX_PASSES = 8;

export interface SeedResult {
  seed: number;
  failure?: { invariant: string; detail: string };
  counts: Counts;
  /** Of every step, choice and event. Two runs of a seed give the same. */
  digest: string;
}

/** The default export of every file in features/, so that adding a file is all it takes to join. */
function loadFeatures(): Promise<((world: World) => Feature)[]> {
  const names = readdirSync(new URL('./features', import.meta.url)).sort();
  return Promise.all(
    names.map(async (name) => (await import(`./features/${name.replace(/\.ts$/, '')}.ts`)).default),
  );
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
    for (const { name, pin } of SAMPLE_OPERATORS)
      world.operatorIds.push((await createOperator(write, name, pin)).id);
  });
  for (const feature of world.features) if (feature.setUp) await finish(world, feature.setUp());
  for (const name of 'ABC'.slice(0, world.shape.tablets)) {
    const tablet = new SimTablet(world, name);
    world.tablets.push(tablet);
    await finish(world, tablet.enrol());
    await finish(world, tablet.drain('page'));
  }
}

async function storm(world: World): Promise<void> {
  const { random, scheduler } = world;
  const actions = world.features
    .flatMap((feature) => Object.entries(feature.actions ?? {}))
    .map(([name, { weight, fault, run }]) => ({
      name,
      run,
      weight: weight * (fault ? random.pick([0, 1, 1, 3]) : 1),
    }));
  world.faultsOn = true;
  for (let count = 0; count < ACTIONS; count++) {
    const action = random.weighted(actions);
    const tablet = random.pick(world.tablets);
    world.nowMs += random.between(1, 90) * SECOND_MS;
    world.trace(`> ${action.name} (${tablet.name})`);
    await action.run(tablet);
    await scheduler.quiet();
    for (let steps = random.between(0, world.shape.stepsPerAction); steps > 0; steps--)
      await scheduler.step();
  }
  world.faultsOn = false;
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
      if (result === 'sent' || (result === 'stuck' && server.poisoned.size > 0))
        upToDateAt.set(tablet, server.events.length);
    }
  }
}

async function comeToRest(world: World): Promise<void> {
  const { server, made } = world;
  world.trace('> the faults stop');
  await finish(world, Promise.resolve());
  if (server.poisoned.size > 0) {
    await finish(world, drainAll(world));
    const logged = new Set(server.events.map((event) => event.requestId));
    for (const { requestId, saved, damaged } of made.values()) {
      const heldUp = saved && !damaged && !logged.has(requestId) && !server.poisoned.has(requestId);
      ensure(!heldUp, ONE_RECEIPT, `${short(requestId)} has none, though others fail and not it.`);
    }
    server.poisoned.clear();
  }
  await finish(world, drainAll(world));
  // A damaged row may come to light as a drain ends. The next heartbeat then rebuilds the replica.
  for (const tablet of world.tablets)
    if (tablet.damagedRows.size > 0) await finish(world, tablet.drain('page'));

  await world.checkServer();
  for (const tablet of world.tablets) {
    ensure(tablet.screen, CONVERGES, `${tablet.name}'s page never started.`);
    for (const feature of world.features) await feature.checkAtRest?.(tablet, tablet.screen);
  }
}

function failureOf(error: unknown): SeedResult['failure'] {
  if (error instanceof Violation) return { invariant: error.invariant, detail: error.message };
  const { stack, cause } = error as Error;
  return { invariant: NO_ERROR, detail: [stack, cause].filter(Boolean).join('\n') };
}

export async function runSeed(
  database: SimDatabase,
  seed: number,
  print?: (line: string) => void,
): Promise<SeedResult> {
  const digest = createHash('sha256');
  const world = new World(database, seed, (line) => {
    digest.update(`${line}\n`);
    print?.(line);
  });
  world.features.push(...(await loadFeatures()).map((make) => make(world)));
  world.trace(JSON.stringify(world.shape));

  const releasePlatform = takeOverPlatform(world.scheduler);
  const failure = await setUp(world)
    .then(() => storm(world))
    .then(() => comeToRest(world))
    .then(() => undefined, failureOf);
  releasePlatform();
  await database.rewind(world.siteId, NO_ROWS);
  return { seed, failure, counts: world.counts, digest: digest.digest('hex').slice(0, 16) };
}
