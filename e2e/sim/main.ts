import { fork } from 'node:child_process';
import { on, once } from 'node:events';
import { relative } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { freshDatabase, startPostgres } from '../../server/testing/postgres.ts';
import { BROKEN_RULES, traceFileOf } from './broken-rules/all.ts';
import { openSimDatabase } from './database.ts';
import type { Counts } from './environment.ts';
import { type RunResult, simulate } from './run.ts';
import { shrink } from './shrink.ts';
import { readTrace, type Trace, writeTrace } from './trace.ts';

function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1.');
  return Number(text);
}

function traceIn(file: string): { file: string; trace: Trace } {
  try {
    return { file, trace: readTrace(file) };
  } catch (error) {
    throw new InvalidArgumentError(`It cannot be read as a trace: ${(error as Error).message}`);
  }
}

const options = new Command('npm run sim --')
  .description(
    'Runs tablets, a console and the server through seeded faults, and checks the result.',
  )
  .option('--seeds <N>', 'how many seeds to run', positive, 50)
  .option('--from <K>', 'the first seed', positive, 1)
  .option('--jobs <J>', 'how many seeds to run at once', positive, 1)
  .option('--seed <K>', 'run one seed, and print every step', positive)
  .option('--replay <FILE>', 'replay a trace, and print every step', traceIn)
  .option('--shrink <FILE>', 'cut a failing trace down, in place', traceIn)
  .addOption(
    new Option(
      '--break <RULE>',
      'break a rule, and stop at the first seed that catches it',
    ).choices(Object.keys(BROKEN_RULES)),
  )
  .parse()
  .opts<
    { seeds: number; from: number; jobs: number; seed?: number; break?: string } & Partial<
      Record<'replay' | 'shrink', ReturnType<typeof traceIn>>
    >
  >();

const brokenRule = BROKEN_RULES[options.break ?? ''];
const results: Pick<RunResult, 'failure' | 'counts'>[] = [];
let nextSeed = options.from;
let isStopping = false;

function reportSeed({ trace, failure, counts }: RunResult): void {
  results.push({ failure, counts });
  if (results.length % 100 === 0) console.error(`${results.length} seeds run`);
  if (!failure) return;
  console.log(`Seed ${trace.seed} broke "${failure.invariant}": ${failure.detail}`);
  if (brokenRule && failure.invariant !== brokenRule.caughtBy) return;
  if (brokenRule) isStopping = true;

  const file = `sim-results/${options.break ?? 'seed'}-${trace.seed}.jsonl`;
  const command = `npm run sim --${options.break ? ` --break ${options.break}` : ''}`;
  const home = options.break
    ? relative('.', traceFileOf(options.break))
    : 'e2e/sim/traces/WHAT-WENT-WRONG.jsonl';
  writeTrace(file, trace);
  console.log(`  Replay it:  ${command} --replay ${file}`);
  console.log(`  Shrink it:  ${command} --shrink ${file}`);
  console.log(`  Keep it:    mv ${file} ${home}`);
}

async function runJob(databaseUrl: string): Promise<void> {
  const job = fork(new URL('./job.ts', import.meta.url), {
    execArgv: ['--import', 'tsx'],
    env: { ...process.env, SIM_DATABASE_URL: databaseUrl, SIM_BROKEN_RULE: options.break },
  });
  const exited = once(job, 'exit');
  for await (const [message] of on(job, 'message', { close: ['exit'] })) {
    if (message !== 'ready') reportSeed(message);
    if (!isStopping && nextSeed < options.from + options.seeds) job.send(nextSeed++);
    else job.disconnect();
  }
  const [code] = await exited;
  if (code !== 0) throw new Error('A job died before its seed had ended');
}

function printCounts(title: string, group: keyof Counts): void {
  const totals = new Map<string, number>();
  for (const [name, count] of results.flatMap(({ counts }) => Object.entries(counts[group])))
    totals.set(name, (totals.get(name) ?? 0) + count);
  console.log(`\n${title}`);
  for (const [name, total] of [...totals].sort())
    console.log(`${String(total).padStart(8)}  ${name}`);
}

function printSummary(): void {
  const failed = results.filter(({ failure }) => failure).length;
  printCounts('Work done', 'work');
  printCounts('Faults injected', 'fault');
  console.log(`\n${results.length - failed} passed, ${failed} failed`);
  process.exitCode = failed > 0 ? 1 : 0;
}

async function runSeeds(): Promise<void> {
  const urls: string[] = [];
  while (urls.length < Math.min(options.jobs, options.seeds)) urls.push(await freshDatabase());
  await Promise.all(urls.map(runJob));
  printSummary();
}

async function runOne(from: number | Trace): Promise<void> {
  const database = await openSimDatabase(await freshDatabase());
  const result = await simulate(database, from, { brokenRule, print: console.log });
  await database.close();
  const { digest, misfits, failure } = result;
  console.log(`Digest: ${digest}`);
  if (misfits > 0) console.log(`${misfits} of the trace's choices were not possible.`);
  if (typeof from === 'number') reportSeed(result);
  else results.push(result);
  if (failure && typeof from !== 'number')
    console.log(`It broke "${failure.invariant}": ${failure.detail}`);
  printSummary();
}

async function shrinkFile(file: string, trace: Trace): Promise<void> {
  const database = await openSimDatabase(await freshDatabase());
  const breach = async (each: Trace): Promise<string | undefined> =>
    isStopping ? undefined : (await simulate(database, each, { brokenRule })).failure?.invariant;
  const invariant = await breach(trace);
  if (invariant) {
    const small = await shrink(trace, async (each) => (await breach(each)) === invariant);
    writeTrace(file, small);
    console.log(`${small.actions.length} of ${trace.actions.length} actions break "${invariant}".`);
  } else {
    console.log('This trace passes, so there is nothing to shrink.');
    process.exitCode = 1;
  }
  await database.close();
}

// So that an interrupted run still removes its cluster.
for (const signal of ['SIGINT', 'SIGTERM'])
  process.once(signal, () => {
    isStopping = true;
  });

const stopPostgres = await startPostgres();
try {
  const one = options.replay?.trace ?? options.seed;
  if (options.shrink) await shrinkFile(options.shrink.file, options.shrink.trace);
  else await (one ? runOne(one) : runSeeds());
} finally {
  await stopPostgres();
}
