import { afterAll, expect, test } from 'vitest';
import { freshDatabase } from '../../../server/testing/postgres.ts';
import { openSimDatabase } from '../database.ts';
import { simulate } from '../run.ts';
import { readTrace } from '../trace.ts';
import { BROKEN_RULES, traceFileOf } from './all.ts';

const MAX_SEEDS = 300;

const database = await openSimDatabase(await freshDatabase());
afterAll(database.close);

test.each(Object.entries(BROKEN_RULES))(
  'the broken rule %s is caught, in a run that passes without it',
  { timeout: 20 * 60_000 },
  async (name, brokenRule) => {
    let run = await simulate(database, readTrace(traceFileOf(name)), { brokenRule });
    const isCaught = (): boolean => run.failure?.invariant === brokenRule.caughtBy;

    // A change to the product can make a trace miss its race. Seeds then find another, more slowly.
    if (!isCaught())
      console.warn(`Renew this trace with: npm run sim -- --break ${name} --seeds ${MAX_SEEDS}`);
    for (let seed = 1; seed <= MAX_SEEDS && !isCaught(); seed++)
      run = await simulate(database, seed, { brokenRule });

    expect(run.failure?.invariant).toBe(brokenRule.caughtBy);
    expect((await simulate(database, run.trace)).failure).toBeUndefined();
  },
);
